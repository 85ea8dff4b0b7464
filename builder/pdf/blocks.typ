// Compact stat blocks, each half a page wide.
#import "look.typ": *

#let tiny = text.with(size: 6pt, fill: quiet, weight: "semibold")
#let lead = text.with(fill: teal, weight: "semibold")

#let facts(pairs) = for (name, words) in pairs {
  show regex("\\d+–\\d+"): box // rolls such as 9–13 stay on one line
  block(above: 4pt, below: 0pt, par(hanging-indent: 6pt, lead(name) + "  " + unbroken-signs(words)))
}

#let figure-row(figures) = grid(
  columns: (1fr,) * calc.min(figures.len(), 6), align: center, row-gutter: 4.5pt,
  ..figures.map(((name, value, roll)) => {
    tiny(name) + " " + strong(value)
    if roll != "" { text(size: 6.4pt, fill: quiet, " " + roll) }
  }),
)

#let attack-rows(attacks) = table(
  columns: (1.15fr, auto, auto, 1fr, auto), align: (left, center, center, left, center), stroke: none,
  inset: (x: 2pt, y: 2.7pt), column-gutter: (0pt, 0pt, 6pt, 0pt),
  table.header(lead("Attacks"), tiny("OCV"), tiny("DCV"), tiny("Damage"), tiny("END")),
  ..for each in attacks {
    (table.hline(stroke: hair), strong(each.name), each.ocv, each.dcv, strong(each.damage), each.end)
    if each.notes != "" {
      (table.cell(colspan: 5, inset: (left: 8pt, top: 0pt), text(size: 6.8pt, fill: quiet, each.notes)),)
    }
  },
)

// A row for each copy: the full figure, then boxes for what is left after each hit.
#let track-boxes(tracks, copies) = {
  // The first track has the most boxes, and takes the room of any track that is missing.
  let boxes(at) = (6, 3, 2).at(at) + if at == 0 { 3 * (3 - tracks.len()) } else { 0 }
  let numbered = copies > 1
  let row = for (at, (_, full)) in tracks.enumerate() {
    (table.cell(stroke: (left: rule), strong(full)),) + ([],) * boxes(at)
  }
  table(
    columns: (if numbered { (auto,) } else { () }) + range(tracks.len()).map(at => (auto,) + (1fr,) * boxes(at)).flatten(),
    rows: (auto, 13pt), align: center + horizon, inset: (x: 2.5pt, y: 2pt), stroke: (_, y) => if y > 0 { hair },
    table.header(
      ..if numbered { ([],) },
      ..tracks.enumerate().map(((at, (name, _))) => table.cell(colspan: 1 + boxes(at), align: left, tiny(name))),
    ),
    ..for number in range(1, copies + 1) { (if numbered { (lead(str(number)),) } else { () }) + row },
  )
}

#let block-body(who) = {
  set text(size: 7.6pt)
  set par(leading: 0.42em)
  block(width: 100%, below: 5pt, inset: (bottom: 3.5pt), stroke: (bottom: rule), sticky: true, grid(
    columns: (auto, 1fr, auto), column-gutter: 6pt, align: bottom,
    move(dy: 2pt, emblem(who.emblem, 13pt)),
    headline(2, who.name + if who.copies > 1 { " × " + str(who.copies) }, size: 13pt),
    aside(who.points),
  ))
  if who.description != "" { block(below: 6pt, emph(text(fill: quiet, who.description))) }
  if who.figures != () { block(below: 6pt, figure-row(who.figures)) }
  facts(who.facts)
  if who.attacks != () { block(above: 4pt, below: 0pt, pad(x: -2pt, attack-rows(who.attacks))) }
  if who.more_attacks > 0 { block(above: 2pt, aside[And #who.more_attacks more attacks.]) }
  facts(who.abilities)
  if who.tracks != () { block(above: 5pt, track-boxes(who.tracks, who.copies)) }
}

// It stays in one piece, unless it is too tall for a column.
#let stat-block(who) = layout(room => {
  let framed = block.with(width: 100%, inset: 7pt, radius: 3pt, stroke: hair)
  let body = block-body(who)
  framed(breakable: measure(framed(body), width: room.width).height > 0.9 * room.height, body)
})
