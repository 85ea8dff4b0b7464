// The pages after the first: every ability, then the story, then any cards.
#import "look.typ": *

#let steps(working) = text(size: 7.4pt, fill: quiet, working.map(((label, sum)) => text(fill: teal, label) + " " + sum).join("  ·  "))

// typst would break a line between the hyphen and the fraction of (-¼).
#let unbroken-signs(body) = {
  show regex("-[¼½¾]\\)?"): box
  body
}

#let written-out(row) = {
  show: unbroken-signs
  if row.name != "" { text(font: serif, size: 9.6pt, weight: "semibold", row.name + if row.text != "" { ": " }) }
  row.text
  if row.at("gear", default: "") != "" { aside("  ·  " + row.gear) }
  for mark in row.at("marks", default: ()) { text(size: 7.8pt, fill: teal, weight: "semibold", "  ‹" + mark + "›") }
  if row.notes != "" { linebreak() + text(size: 8.2pt, fill: quiet, style: "italic", row.notes) }
  if row.working != () { linebreak() + steps(row.working) }
}

// A short entry stays on one page; a long one has to break.
#let is-long(row) = row.name.len() + row.text.len() + row.notes.len() + row.working.flatten().sum(default: "").len() > 900 or row.notes.matches("\n").len() > 8

#let abilities(name, rows, has) = {
  let shown(cost, words, roll, end) = (
    ..if has.cost { (cost,) }, words, ..if has.roll { (roll,) }, ..if has.end { (end,) },
  )
  table(
    columns: shown(auto, 1fr, auto, auto), align: shown(right, left, right, right), inset: (x: 3.5pt, y: 3.4pt),
    header-row(..shown("Cost", name, "Roll", "END").map(caption)),
    ..rows.map(row => shown(
      figure-of(row.cost),
      table.cell(inset: (left: 3.5pt + row.depth * 8pt), breakable: is-long(row), written-out(row)),
      figure-of(row.roll),
      row.end,
    )).flatten(),
  )
}

#let part(each) = {
  section(each.name, note: each.points)
  let tables = each.columns.map(rows => abilities(each.one, rows, each.has))
  if tables.len() == 1 { tables.first() } else { grid(columns: (1fr, 1fr), column-gutter: gap, ..tables) }
}

#let points(sums) = {
  section("Points")
  let cells = sums.sections + sums.totals
  table(
    columns: (1fr,) * cells.len(), align: center, inset: (y: 4pt),
    stroke: (x, y) => (bottom: hair, left: if x == sums.sections.len() { hair }),
    header-row(..cells.map(((name, _)) => caption(name))),
    ..cells.map(((_, cost)) => text(top-edge: "cap-height", figure-of(cost, size: 12pt))),
  )
  block(above: 5pt, aside(sums.working))
}

#let characteristics(own) = {
  if data.costs and own.columns != () {
    section("Characteristics", note: own.points)
    grid(columns: (1fr,) * 3, column-gutter: gap, ..own.columns.map(rows => table(
      columns: (auto, 1fr, auto, auto), align: (right, left, right, right), inset: (x: 3.5pt),
      header-row(..("Cost", "Characteristic", "Start", "Value").map(caption)),
      ..rows.map(((name, value, start, cost)) => (figure-of(cost), name, aside(start), value)).flatten(),
    )))
  } else if own.remarks != () { section("Characteristics") }
  for row in own.remarks {
    block(above: 5pt, if row.text + row.notes == "" { strong(row.name) + "  " + steps(row.working) } else { written-out(row) })
  }
}

#let for-the-gm(who) = {
  if who.findings != () {
    section("Findings")
    table(
      columns: (1fr, 1fr), header-row(caption("What"), caption("How to mend it")),
      ..who.findings.map(each => (each.what + if each.working != "" { linebreak() + aside(each.working) }, each.mend)).flatten(),
    )
  }
  if who.working != () {
    section("Combat working")
    table(
      columns: (1.2fr, 1fr, 4fr), inset: (x: 5pt), header-row(..("Figure", "Value", "Working").map(caption)),
      ..who.working.map(((name, value, working)) => (name, figure-of(value), aside(working))).flatten(),
    )
  }
}

#let story(who) = {
  section("Story")
  let chapters = {
    if who.looks != () { block(labelled(who.looks)) }
    set text(font: serif, size: 10pt, number-width: "proportional")
    set par(leading: 0.55em, spacing: 0.85em)
    for chapter in who.story {
      block(above: 11pt, below: 5.5pt, sticky: true, heading(level: 3, chapter.name))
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

#let card(spell) = grid(
  columns: (0pt, 1fr), block(height: 64mm),
  {
    block(width: 100%, stroke: (bottom: rule), inset: (bottom: 5pt), text(font: serif, size: 12pt, weight: "semibold", spell.title))
    block(above: 6pt, below: 8pt, spell.figures.map(((name, value)) => box(caption(name) + " " + figure-of(value))).join(h(7pt, weak: true) + " "))
    if spell.attack != none {
      block(below: 8pt, figure-of(spell.attack.damage, size: 10.5pt) + h(7pt) + box(caption("To hit") + " " + figure-of(spell.attack.ocv)))
    }
    par(unbroken-signs(spell.text))
    if spell.notes != "" { par(text(font: serif, size: 9.2pt, style: "italic", spell.notes)) }
  },
)

#let cards(spells) = {
  pagebreak(weak: true)
  section("Spell cards")
  v(4pt)
  grid(
    columns: (1fr,) * 3, inset: 4mm, stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed"),
    ..spells.map(spell => grid.cell(
      breakable: (spell.title + spell.text + spell.notes).len() > 1000 or spell.notes.matches("\n").len() > 15,
      card(spell),
    )),
  )
}

// Gives none where there is nothing to print.
#let build-pages(who) = {
  if data.costs { points(who.points) }
  characteristics(who.characteristics)
  for each in who.parts { part(each) }
  for-the-gm(who)
  if who.story != () or who.looks != () or who.portrait != none { story(who) }
  if who.cards != () { cards(who.cards) }
}
