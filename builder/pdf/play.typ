// Page one: what a player needs at the table.
#import "look.typ": *

#let stacked(..blocks) = for each in blocks.pos() { block(above: 7pt, below: 0pt, width: 100%, each) }

#let figures(name, pairs) = panel(
  name, (), pairs.map(((label, value)) => (label, figure-of(value))),
  span: 2, columns: (1fr, auto), align: (left, right),
)

#let characteristics(rows) = panel(
  "Characteristics", ("Roll",), rows.map(((name, value, roll)) => (name, figure-of(value, size: 9.6pt), roll)),
  span: 2, columns: (1fr, auto, auto), align: (left + horizon, right + horizon, right + horizon),
  inset: (x, _) => (left: if x == 2 { 10pt } else { 2.5pt }, right: 2.5pt, y: 3.1pt),
)

#let tracks(full) = grid(
  columns: (auto, 1fr), row-gutter: 4pt, column-gutter: 5pt, align: horizon,
  ..full.map(((name, most)) => (
    box(inset: (right: 3pt), stack(spacing: 3.5pt, text(fill: teal, weight: "semibold", size: 8pt, name), figure-of(most, size: 14pt))),
    rect(width: 100%, height: 27pt, radius: 3pt, stroke: 0.6pt + teal, inset: 3pt, align(top, caption("now"))),
  )).flatten(),
)

#let combat-values(values) = grid(
  columns: (1fr,) * 4, align: center + horizon, inset: (y: 2pt), stroke: (x, _) => if x > 0 { (left: hair) },
  ..values.map(((name, value)) => stack(
    spacing: 4pt,
    text(fill: teal, weight: "semibold", size: 8pt, name),
    figure-of(value, size: if value.len() > 5 { 7pt } else { 15pt }),
  )),
)

#let phases(own, raised) = {
  let segment(number) = {
    let ring = if number in own { 1pt + teal } else if number in raised { (paint: teal, thickness: 0.7pt, dash: "dotted") }
    let digits = if ring == none { text(size: 7pt, fill: luma(125), str(number)) } else { figure-of(str(number), size: 8.2pt) }
    box(width: 13.5pt, height: 13.5pt, radius: 50%, stroke: ring, align(center + horizon, digits))
  }
  block(below: 4pt, panel-title("Phases") + h(1fr) + aside({
    if own == () { "none" } else { own.map(str).join(", ") }
    if raised != own { " (dotted: with Powers)" }
  }))
  pdf.artifact(grid(columns: (1fr,) * 12, align: center, ..range(1, 13).map(segment)))
}

#let movement(rows) = panel(
  "Movement", ("Combat", "Noncombat"), rows.map(((name, combat, noncombat)) => (name, figure-of(combat), noncombat)),
  columns: (1fr, auto, auto), align: (left, right, right),
)

#let attacks(rows) = panel(
  "Attacks", ("OCV", "DCV", "Damage", "END", "Notes"),
  rows.map(row => (strong(row.name), figure-of(row.ocv), figure-of(row.dcv), figure-of(row.damage), row.end, aside(row.notes))),
  columns: (3fr, auto, auto, 2fr, auto, 4fr), align: (left, center, center, left, center, left), inset: (x: 4pt, y: 2.9pt),
)

#let maneuvers = panel(
  "Maneuvers", ("Phase", "OCV", "DCV", "Effect"),
  data.reference.maneuvers.map(row => (..row.slice(0, 4), text(size: 7.6pt, fill: quiet, row.last()))),
  columns: (auto, auto, auto, auto, 1fr), align: (left, center, center, center, left),
)

#let locations(rows) = {
  let defense((total, resistant)) = strong(total) + if resistant != "" { text(size: 7pt, fill: quiet, "\u{a0}" + resistant) }
  panel(
    "Hit Locations", ("OCV", "K STUN", "N STUN", "BODY", "PD", "ED", "Armour"),
    rows.map(row => (..row.cells, defense(row.pd), defense(row.ed), text(size: 7pt, fill: quiet, row.armour))),
    span: 2, columns: (auto,) * 8 + (1fr,), align: (right, left, center, center, center, center, left, left, left),
  )
}

#let ranges = table(
  columns: (auto,) + (1fr,) * data.reference.ranges.len(), align: (x, _) => if x == 0 { left } else { center } + bottom,
  inset: (x: 1pt, y: 2.6pt),
  header-row(panel-title("Range") + h(4pt), ..data.reference.ranges.map(((metres, _)) => caption(metres))),
  "OCV", ..data.reference.ranges.map(((_, ocv)) => ocv),
)

#let shots = text(size: 7.4pt, fill: quiet, {
  strong("Placed shots: ")
  data.reference.shots.map(((name, dice, ocv)) => box(name + " " + dice + " at " + ocv)).join(", ")
  ". r is the resistant part."
})

#let reference(play) = {
  set text(size: 8pt)
  set table(inset: (x: 2.3pt, y: 2.55pt))
  grid(columns: (1fr, 1.05fr), column-gutter: gap, maneuvers, {
    locations(play.locations)
    block(above: 4pt, shots)
    block(above: 5pt, ranges)
  })
}

#let play-page(who) = {
  let play = who.play
  // The tables keep the foot of page one, however many attacks run on to the next.
  place(bottom, float: true, clearance: 8pt, reference(play))
  masthead(who.name, who.byline, if data.costs { text(size: 9.2pt, fill: quiet, who.points.headline) })
  grid(
    columns: (0.68fr, 1fr, 1fr), column-gutter: gap + 3pt,
    characteristics(play.characteristics),
    stacked(
      tracks(play.full), combat-values(play.values), phases(play.phases, play.phases_with_powers),
      figures("In a fight", play.other),
    ),
    stacked(figures("Defenses", play.defenses), movement(play.movement), figures("Senses", play.senses)),
  )
  if play.attacks != () { block(above: 8pt, attacks(play.attacks)) }
  if play.levels != () { block(above: 5pt, aside(strong("Levels to assign: ") + play.levels.join("; "))) }
}
