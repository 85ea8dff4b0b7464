// The pages after the first: every ability, then the story.
#import "look.typ": *
#import "tables.typ": *

#let steps(working) = text(size: 7.4pt, fill: quiet, for (at, (label, sum)) in working.enumerate() {
  text(fill: teal, label)
  " " + sum + if at + 1 < working.len() { "  ·  " }
})

#let written-out(row) = {
  if row.name != "" { text(font: serif, size: 1.09em, weight: "semibold", row.name + if row.text != "" { ": " }) }
  [#row.text]
  if row.gear != "" { aside("  ·  " + row.gear) }
  for mark in row.marks { text(size: 7.8pt, fill: teal, weight: "semibold", "  ‹" + mark + "›") }
  if row.notes != "" { (if "\n" in row.notes { linebreak() } else { "  " }) + text(fill: quiet, style: "italic", row.notes) }
  if row.working != () { linebreak() + steps(row.working) }
}

// In a block, the lines that typst sets to measure the row are the ones that it prints.
#let entry(row) = block(width: 100%, inset: (left: row.depth * 8pt), breakable: row.long, unbroken-signs(written-out(row)))
#let one-line-entry(row) = h(row.depth * 8pt) + written-out(row)

#let entry-size = 8pt
#let dot = "\u{a0}\u{a0}·  " // which never begins a line
#let ruled = block.with(width: 100%, above: 0pt, stroke: (top: rule))

#let part(each) = {
  section(each.name, note: each.points)
  set text(size: entry-size)
  set par(leading: 0.4em)
  let if-headed(words) = if each.headed { words }
  let columns = (
    ..if each.has.cost { (bold(if-headed("Cost"), 19pt, align: right, size: entry-size),) },
    column(if-headed(each.head), 1fr, size: entry-size, look: one-line-entry, wrapped: entry),
    ..if each.has.roll { (bold(if-headed("Roll"), 18pt, align: right, size: entry-size),) },
    ..if each.has.end { (column(if-headed("END"), 19pt, align: right, size: entry-size),) },
  )
  let tables = if each.columns != () { abreast(each.columns, gutter: 9pt, (room, rows) => sized-table(room, rows, columns, y: 2.5pt)) }
  if each.headed { tables } else { ruled(tables) }
  if each.sundries != () {
    set par(leading: 0.5em)
    block(above: 4pt, inset: (x: 2.5pt), each.sundries.map(((name, gear)) => {
      box(text(font: serif, size: 1.09em, weight: "semibold", name) + if gear != "" { aside(" " + gear) })
    }).join(dot))
  }
}

#let points(sums) = block(above: 9pt, below: 0pt, {
  for (name, cost) in sums.totals { text(fill: teal, weight: "semibold", name) + " " + strong(cost) + h(8pt) }
  aside(sums.working)
})

#let characteristics(own) = {
  if costs and own.bought != () {
    section("Characteristics", note: own.points)
    set text(size: entry-size)
    ruled(inset: (top: 4pt, x: 2.5pt), {
      caption("Cost") + h(5pt)
      own.bought.map(((name, cost)) => strong(cost) + "\u{a0}for\u{a0}" + name.replace(" ", "\u{a0}")).join(dot)
    })
  } else if own.remarks != () { section("Characteristics") }
  for row in own.remarks {
    block(above: 5pt, if row.text + row.notes == "" { strong(row.name) + "  " + steps(row.working) } else { unbroken-signs(written-out(row)) })
  }
}

#let for-the-gm(who) = {
  if who.findings != () {
    section("Warnings")
    free-table(
      columns: (1fr, 1fr), header-row(caption("What"), caption("How to mend it")),
      ..who.findings.map(each => (
        each.what + if each.working != "" { linebreak() + aside(each.working) },
        if each.waived == none { each.mend } else { strong("Waived.") + " " + each.waived },
      )).flatten(),
    )
  }
  if who.working != none {
    section("Combat working")
    sized-table(page-room, who.working, (column("Figure", 1.2fr), bold("Value", 1fr), faint("Working", 4fr)), x: 5pt)
  }
}

#let story(who) = {
  section("Story")
  let chapters = {
    if who.looks != () { block(labelled(who.looks)) }
    set text(font: serif, size: 10pt, number-width: "proportional")
    set par(leading: 0.55em, spacing: 0.85em)
    for chapter in who.story {
      block(above: 11pt, below: 5.5pt, sticky: true, headline(3, chapter.name, size: 11pt, fill: teal))
      set text(style: "italic") if chapter.name == "Quote"
      for paragraph in chapter.paragraphs { par(paragraph) }
    }
  }
  block(width: 100%, stroke: (top: rule), inset: (top: 7pt), above: 5pt, if who.portrait == none { chapters } else {
    let portrait = layout(room => {
      let sized = image.with(who.portrait, alt: "Portrait of " + who.short_name)
      let wide = sized(width: room.width)
      if measure(wide).height > 85mm { sized(height: 85mm) } else { wide }
    })
    grid(columns: (1fr, 58mm), column-gutter: gap + 3pt, chapters, grid.cell(breakable: false, align: center, portrait))
  })
}

// Gives none where there is nothing to print.
#let build-pages(who) = {
  if costs { points(who.points) }
  characteristics(who.characteristics)
  for each in who.parts { part(each) }
  for-the-gm(who)
  if who.story != () or who.looks != () or who.portrait != none { story(who) }
}
