// Page one: what a player needs at the table.
#import "look.typ": *

#let stacked(..blocks) = for each in blocks.pos() { block(above: 6pt, below: 0pt, width: 100%, each) }

#let footnote-line(words) = pad(top: -2pt, left: 2.5pt, text(size: 7pt, fill: quiet, words))

#let figures(name, pairs) = panel(
  name, (), pairs.map(((label, value)) => (label, figure-of(value))),
  span: 2, columns: (1fr, auto), align: (left, right),
)

#let characteristics(rows) = panel(
  "Characteristics", ("Roll",), rows.map(((name, value, roll)) => (name, figure-of(value, size: 9.6pt), roll)),
  span: 2, columns: (1fr, auto, auto), align: (left, right, right),
  inset: (x, _) => (left: if x == 2 { 10pt } else { 2.5pt }, right: 2.5pt, y: 3.2pt),
)

#let tracks(full) = grid(
  columns: (auto, 1fr), row-gutter: 4pt, column-gutter: 5pt, align: horizon,
  ..full.map(((name, most)) => (
    box(inset: (right: 3pt), stack(spacing: 3.5pt, text(fill: teal, weight: "semibold", size: 8pt, name), figure-of(most, size: 14pt))),
    rect(width: 100%, height: 28pt, radius: 3pt, stroke: 0.6pt + teal, inset: 3pt, align(top, caption("now"))),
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
  block(below: 4pt, inset: (top: 3pt), panel-title("Phases") + h(1fr) + aside({
    if own == () { "none" } else { own.map(str).join(", ") }
    if raised != own { " (dotted: with Powers)" }
  }))
  pdf.artifact(grid(columns: (1fr,) * 12, align: center, ..range(1, 13).map(segment)))
}

#let movement(rows) = panel(
  "Movement", ("Combat", "Noncombat"), rows.map(((name, combat, noncombat)) => (name, figure-of(combat), noncombat)),
  columns: (1fr,) + (if rows.any(row => row.last().len() > 14) { 1fr } else { auto },) * 2, align: (left, right, right),
)

#let attacks(rows) = panel(
  "Attacks", ("OCV", "DCV", "Damage", "END", "Notes"),
  rows.map(row => (strong(row.name), figure-of(row.ocv), figure-of(row.dcv), figure-of(row.damage), row.end, aside(row.notes))),
  columns: (2.8fr, auto, auto, 1.9fr, auto, 5fr), align: (left, center, center, left, center, left), inset: (x, _) => (left: if x == 0 { 2.5pt } else { 5pt }, right: 5pt, y: 2.9pt),
)

#let maneuvers = panel(
  "Maneuvers", ("Phase", "OCV", "DCV", "Effect"),
  data.reference.maneuvers.map(row => (..row.slice(0, 4), text(size: 7.6pt, fill: quiet, row.last()))),
  columns: (auto, auto, auto, auto, 1fr), align: (left, center, center, center, left),
  inset: (x: 3pt, y: 2.7pt),
)

#let locations(rows) = {
  let defense((total, resistant)) = strong(total) + if resistant != "" { text(size: 7pt, fill: quiet, "\u{a0}" + resistant) }
  let worn = rows.any(row => row.armour != "")
  panel(
    "Hit Locations", ("OCV", "K\u{a0}STUN", "N\u{a0}STUN", "BODY", "PD", "ED", ..if worn { ("Armour",) }),
    rows.map(row => (..row.cells, defense(row.pd), defense(row.ed), ..if worn { (text(size: 7pt, fill: quiet, row.armour),) })),
    span: 2, columns: if worn { (auto,) * 8 + (1fr,) } else { (auto, auto) + (1fr,) * 6 },
    align: (right, left, center, center, center, center, left, left, left),
  )
}

#let ranges = table(
  columns: (auto,) + (1fr,) * data.reference.ranges.len(), align: (x, _) => if x == 0 { left } else { center } + bottom,
  inset: (x: 0pt, y: 2.6pt),
  header-row(panel-title("Range") + h(4pt), ..data.reference.ranges.map(((metres, _)) => caption(metres))),
  pad(left: 2.3pt, "OCV"), ..data.reference.ranges.map(((_, ocv)) => ocv),
)

#let shots = text(size: 7.4pt, fill: quiet, {
  strong("Placed shots: ")
  data.reference.shots.map(((name, dice, ocv)) => box(name + " " + dice + " at " + ocv)).join(", ")
  ". K: Killing. N: Normal. r: the resistant part."
})

#let reference(play) = {
  set text(size: 8pt)
  set table(inset: (x: 2.3pt, y: 2.4pt))
  grid(
    columns: (1fr, 1.12fr), column-gutter: gap, align: top,
    ..if play.locations.len() > 12 {
      (stacked(maneuvers, ranges), stacked(locations(play.locations), shots))
    } else {
      (maneuvers, stacked(locations(play.locations), shots, ranges))
    },
  )
}

#let skill-rolls(rows) = {
  let each = calc.ceil(rows.len() / 3)
  block(width: 100%, below: 0pt, inset: (y: 2.9pt), stroke: (bottom: rule), panel-title("Skills"))
  grid(columns: (1fr,) * 3, column-gutter: gap + 3pt, ..rows.chunks(each).map(column => table(
    columns: (1fr, auto), align: (left, right), ..column.map(((name, roll)) => (name, figure-of(roll))).flatten(),
  )))
}

// What room the attacks leave goes to the Skills, which the build also lists, and then to lines for a pencil.
#let spare-room(play) = block(height: 1fr, width: 100%, above: 9pt, layout(room => {
  let left = room.height
  if play.rolls != () {
    let skills = block(below: 9pt, skill-rolls(play.rolls))
    let height = measure(skills, width: room.width).height
    if height <= left {
      skills
      left -= height + 9pt
    }
  }
  let lines = calc.floor((left - 14pt) / 17pt)
  if lines >= 2 {
    block(width: 100%, below: 0pt, inset: (y: 2.9pt), stroke: (bottom: rule), panel-title("Notes"))
    pdf.artifact(grid(columns: 1fr, rows: (17pt,) * lines, stroke: (bottom: hair), ..([],) * lines))
  }
}))

#let play-page(who) = {
  let play = who.play
  // The tables keep the foot of page one, however many attacks run on to the next.
  place(bottom, float: true, clearance: 8pt, reference(play))
  masthead(who.name, who.byline, {
    if data.costs { block(below: 7pt, text(size: 9.2pt, fill: teal, weight: "semibold", who.points.headline)) }
    text(fill: quiet, labelled(who.glance))
  })
  if who.traits != () { block(above: 0pt, below: 9pt, labelled(who.traits)) }
  let senses = figures("Senses", play.senses)
  let senses-in-middle = play.defenses.len() + play.movement.len() > play.other.len() + 9
  grid(
    columns: (0.68fr, 1fr, 1fr), column-gutter: gap + 3pt,
    stacked(characteristics(play.characteristics), ..if play.paired { (footnote-line[A second figure counts Powers and gear.],) }),
    stacked(
      tracks(play.full), combat-values(play.values), phases(play.phases, play.phases_with_powers),
      figures("In a fight", play.other), ..if senses-in-middle { (senses,) },
    ),
    stacked(
      figures("Defenses", play.defenses),
      ..if play.sectional { (footnote-line[Armour varies over the body: see Hit Locations.],) },
      movement(play.movement), ..if not senses-in-middle { (senses,) },
    ),
  )
  if play.attacks != () { block(above: 8pt, attacks(play.attacks)) }
  if play.levels != () { block(above: 5pt, aside(strong("Levels to assign: ") + play.levels.join("; "))) }
  if play.burden != () { block(above: 7pt, labelled(play.burden)) }
}
