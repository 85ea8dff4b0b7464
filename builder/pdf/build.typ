// The pages after the first: every ability, then the story, then any cards.
#import "look.typ": *
#import "ledger.typ": *

#let steps(working) = text(size: 7.4pt, fill: quiet, for (at, (label, sum)) in working.enumerate() {
  text(fill: teal, label)
  " " + sum + if at + 1 < working.len() { "  ·  " }
})

// typst would break a line between the hyphen and the fraction of (-¼).
#let signed-fraction = regex("-[¼½¾]\\)?")
#let unbroken-signs(body) = {
  show signed-fraction: box
  body
}

#let written-out(row) = {
  if row.name != "" { text(font: serif, size: 9.6pt, weight: "semibold", row.name + if row.text != "" { ": " }) }
  [#row.text]
  if row.gear != "" { aside("  ·  " + row.gear) }
  for mark in row.marks { text(size: 7.8pt, fill: teal, weight: "semibold", "  ‹" + mark + "›") }
  if row.notes != "" { linebreak() + text(size: 8.2pt, fill: quiet, style: "italic", row.notes) }
  if row.working != () { linebreak() + steps(row.working) }
}

// In a block, the lines that typst sets to measure the row are the ones that it prints.
#let entry(row) = block(width: 100%, inset: (left: row.depth * 8pt), breakable: row.long, unbroken-signs(written-out(row)))
#let one-line-entry(row) = h(row.depth * 8pt) + written-out(row)

#let part(each) = {
  section(each.name, note: each.points)
  let columns = (
    ..if each.has.cost { (bold("Cost", 22pt, align: right),) },
    column(each.one, 1fr, look: one-line-entry, wrapped: entry),
    ..if each.has.roll { (bold("Roll", 20pt, align: right),) },
    ..if each.has.end { (column("END", 21pt, align: right),) },
  )
  abreast(each.columns, (room, rows) => ledger(room, rows, columns, x: 3.5pt, y: 3.4pt))
}

#let points(sums) = {
  section("Points")
  let cells = sums.sections + sums.totals
  free-table(
    columns: (1fr,) * cells.len(), rows: (13.8pt, 16pt), align: center, inset: (y: 4pt),
    table.vline(x: sums.sections.len(), stroke: hair),
    header-row(..cells.map(((name, _)) => caption(name))),
    ..cells.map(((_, cost)) => text(top-edge: "cap-height", figure-of(cost, size: 12pt))),
  )
  block(above: 5pt, aside(sums.working))
}

#let characteristics(own) = {
  if costs and own.columns != () {
    section("Characteristics", note: own.points)
    let columns = (
      bold("Cost", 22pt, align: right), column("Characteristic", 1fr), faint("Start", 24pt, align: right), column("Value", 25pt, align: right),
    )
    abreast(own.columns, (room, rows) => ledger(room, rows, columns, x: 3.5pt))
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
    ledger(page-room, who.working, (column("Figure", 1.2fr), bold("Value", 1fr), faint("Working", 4fr)), x: 5pt)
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

#let card(spell) = block(width: 100%, inset: 4mm, breakable: spell.long, {
  block(width: 100%, stroke: (bottom: rule), inset: (bottom: 5pt), below: 6pt, text(font: serif, size: 12pt, weight: "semibold", spell.title))
  par(spacing: 8pt, for (at, (name, value)) in spell.figures.enumerate() {
    if at > 0 { h(7pt) + " " }
    caption(name) + figure-of("\u{a0}" + value)
  })
  if spell.attack != none {
    par(spacing: 8pt, figure-of(spell.attack.damage, size: 10.5pt) + h(7pt) + caption("To\u{a0}hit") + figure-of("\u{a0}" + spell.attack.ocv))
  }
  par(unbroken-signs(spell.text))
  if spell.limitations != "" { par(caption("Limitations") + aside(" " + spell.limitations)) }
  if spell.notes != "" { par(text(font: serif, size: 9.2pt, style: "italic", spell.notes)) }
})

#let cards(spells) = {
  pagebreak(weak: true)
  section("Spell cards")
  v(4pt)
  // The empty first column gives every row a card's height at least.
  let least = block(height: 72mm, breakable: false)
  grid(
    columns: (0pt, 1fr, 1fr, 1fr), stroke: (none,) + ((paint: luma(150), thickness: 0.4pt, dash: "dashed"),) * 3,
    ..for three in spells.chunks(3) { (least, ..three.map(card)) },
  )
}

// Gives none where there is nothing to print.
#let build-pages(who) = {
  if costs { points(who.points) }
  characteristics(who.characteristics)
  for each in who.parts { part(each) }
  for-the-gm(who)
  if who.story != () or who.looks != () or who.portrait != none { story(who) }
  if who.cards != () { cards(who.cards) }
}
