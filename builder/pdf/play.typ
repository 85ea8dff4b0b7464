// Page one: what a player needs at the table.
#import "look.typ": *
#import "tables.typ": *

#let rulebook = data.reference

#let stacked(..blocks) = for each in blocks.pos().filter(each => each != none) { block(above: 6pt, below: 0pt, width: 100%, each) }

// A grid would set them twice.
#let side-by-side(widths, gutter, ..columns) = stack(
  dir: ltr, spacing: gutter, ..widths.zip(columns.pos()).map(((width, body)) => block(width: width, body)),
)

#let footnote-line(words) = pad(top: -2pt, left: 2.5pt, text(size: 7pt, fill: quiet, words))

#let figures(room, name, pairs) = if pairs.rows != () {
  sized-table(room, pairs, (column(none, 1fr), bold(none, 0pt, align: right)), title: name, span: 2, y: 2.5pt)
}

#let characteristics(room, rows) = sized-table(
  room, rows, title: "Characteristics", span: 2, y: 2.6pt,
  (column(none, 1fr), bold(none, 0pt, align: right, size: 9.6pt), column("Roll", 26pt, align: right, before: 7.5pt)),
)

#let tracks(full) = if full != () { grid(
  columns: (auto, 1fr), rows: 23pt, row-gutter: 3pt, column-gutter: 5pt, align: horizon,
  ..full.map(((name, most)) => (
    box(inset: (right: 3pt), stack(spacing: 3.5pt, text(fill: teal, weight: "semibold", size: 8pt, name), figure-of(most, size: 14pt))),
    rect(width: 100%, height: 23pt, radius: 3pt, stroke: 0.6pt + teal, inset: 3pt, align(top, caption("now"))),
  )).flatten(),
) }

#let combat-values(values) = if values != () { grid(
  columns: (1fr,) * values.len(), align: center + horizon, inset: (y: 2pt), stroke: (x, _) => if x > 0 { (left: hair) },
  ..values.map(((name, value)) => stack(
    spacing: 4pt,
    text(fill: teal, weight: "semibold", size: 8pt, name),
    figure-of(value, size: if value.len() > 5 { 7pt } else { 15pt }),
  )),
) }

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
  pdf.artifact(grid(columns: (1fr,) * 12, rows: 13.5pt, align: center, ..range(1, 13).map(segment)))
}

#let movement(room, rows) = if rows.rows != () { sized-table(
  room, rows, title: "Movement", y: 2.5pt,
  (column(none, 1fr), bold("Combat", 30pt, align: right), column("Noncombat", 43pt, align: right)),
) }

#let attacks(rows) = sized-table(page-room, rows, title: "Attacks", x: 5pt, y: 2.6pt, (
  bold(none, 2.8fr, before: -2.5pt), bold("OCV", 24pt, align: center), bold("DCV", 24pt, align: center),
  bold("Damage", 1.9fr), column("END", 24pt, align: center), faint("Notes", 5fr),
))

#let small = column.with(size: 8pt, align: center)

#let maneuvers(room) = sized-table(room, rulebook.maneuvers, title: "Maneuvers", x: 3pt, y: 2.2pt, (
  small(none, 58pt, align: left), small("Phase", 26pt), small("OCV", 0pt), small("DCV", 0pt), faint("Effect", 1fr, size: 7.6pt),
))

#let defense(figures) = {
  let (total, ..resistant) = figures.split(" ")
  figure-of(total, size: 8pt)
  for each in resistant { text(size: 7pt, fill: quiet, "\u{a0}" + each) }
}

#let locations(room, rows) = {
  let worn = rows.widest.last() > 0
  let least(width) = if worn { width } else { 1fr }
  sized-table(room, rows, title: "Hit Locations", span: 2, x: 2.3pt, y: 2.2pt, most: 0.85, (
    small(none, 24pt, align: right), small(none, 43pt, align: left),
    small("OCV", least(19pt)), small("K\u{a0}STUN", least(29pt)), small("N\u{a0}STUN", least(29pt)), small("BODY", least(23pt)),
    ..("PD", "ED").map(head => small(head, least(14pt), align: left, size: 7.3pt, look: defense)),
    ..if worn { (faint("Armour", 1fr, size: 7pt),) },
  ))
}

#let ranges = free-table(
  columns: (34pt,) + (1fr,) * rulebook.ranges.len(), rows: (title-top + 5.2pt, line-top + 5.2pt),
  align: (left + bottom,) + (center + bottom,) * rulebook.ranges.len(), inset: (x: 0pt, y: 2.6pt),
  header-row(panel-title("Range"), ..rulebook.ranges.map(array.first).map(caption)),
  pad(left: 2.3pt, "OCV"), ..rulebook.ranges.map(array.last),
)

#let shots = text(size: 7.4pt, fill: quiet, {
  strong("Placed shots: ")
  rulebook.shots.map(((name, dice, ocv)) => box(name + " " + dice + " at " + ocv)).join(", ")
  ". K: Killing. N: Normal. 7 5r: 7, of which 5 is resistant."
})

#let reference(play) = {
  set text(size: 8pt)
  let narrow = (page-room - gap) / 2.12
  set align(top)
  let maneuvers = maneuvers(narrow)
  let locations = if play.locations.rows != () { locations(1.12 * narrow, play.locations) }
  let columns = if locations == none {
    (maneuvers, ranges)
  } else if play.locations.rows.len() > 12 {
    (stacked(maneuvers, ranges), stacked(locations, shots))
  } else {
    (maneuvers, stacked(locations, shots, ranges))
  }
  side-by-side((narrow, 1.12 * narrow), gap, ..columns)
}

#let in-thirds(thirds, columns, title: none) = abreast(
  thirds.enumerate(), count: 3, gutter: gap + 3pt,
  (room, (at, rows)) => sized-table(room, rows, columns, y: 2.4pt, title: if at == 0 { title } else { "" }),
)

#let skill-rolls(thirds) = in-thirds(thirds, title: "Skills", (column(none, 1fr), bold("Roll", 20pt, align: right)))

#let power-names(powers) = in-thirds(
  powers.thirds, title: powers.title, (column(none, 1fr), bold("Roll", 24pt, align: right), column("END", 22pt, align: right)),
)
#let power-lines(powers) = sized-table(
  page-room, powers.explained, title: powers.title, y: 2.4pt, (bold(none, 1fr), column("What it does", 5fr, size: 8pt, fill: ink)),
)

// What room the attacks leave goes to the Powers, then to the Skills, and then to lines for a pencil.
// The build lists both in full, so whatever does not fit is left out.
#let spare-room(play) = block(height: 1fr, width: 100%, above: 7pt, layout(room => {
  let sized(body) = {
    let whole = block(above: 0pt, below: 7pt, body)
    (body: whole, height: measure(whole, width: room.width).height + 7pt)
  }
  let left = room.height + 7pt
  let skills = if play.skills != () { sized(skill-rolls(play.skills)) }
  let powers = if play.powers != none {
    let beside-skills = left - if skills != none { skills.height } else { 0pt }
    let lines = if play.powers.explained != none { sized(power-lines(play.powers)) }
    if lines != none and lines.height <= beside-skills { lines } else { sized(power-names(play.powers)) }
  }
  for each in (powers, skills) {
    if each != none and each.height <= left {
      each.body
      left -= each.height
    }
  }
  left -= 7pt
  let lines = calc.floor((left - 14pt) / 17pt)
  if lines >= 2 {
    block(width: 100%, below: 0pt, inset: (y: 2.9pt), stroke: (bottom: rule), panel-title("Notes"))
    pdf.artifact(grid(columns: 1fr, rows: (17pt,) * lines, stroke: (bottom: hair), ..([],) * lines))
  }
}))

#let play-page(who) = {
  let play = who.play
  // The tables keep the foot of page one, however many attacks run on to the next.
  if play.attacks.rows != () and play.creature { place(bottom, float: true, clearance: 8pt, reference(play)) }
  masthead(who.name, who.byline, emblem-key: who.emblem, {
    if costs { block(below: 7pt, text(size: 9.2pt, fill: teal, weight: "semibold", who.points.headline)) }
    text(fill: quiet, labelled(who.glance))
  })
  if who.traits != () { block(above: 0pt, below: 9pt, labelled(who.traits)) }
  let wide = (page-room - 2 * (gap + 3pt)) / 2.68
  let senses = figures(wide, "Senses", play.senses)
  let senses-in-middle = play.defenses.rows.len() + play.movement.rows.len() > play.feats.rows.len() + 9
  side-by-side(
    (0.68 * wide, wide, wide), gap + 3pt,
    stacked(characteristics(0.68 * wide, play.characteristics), ..if play.has_second_figures { (footnote-line[A figure after / counts Powers and gear.],) }),
    stacked(
      tracks(play.tracks), combat-values(play.values), if play.has_phases { phases(play.phases, play.phases_with_powers) },
      if play.kind != none { figures(wide, "Size", play.kind.size) },
      figures(wide, "In a fight", play.feats), ..if senses-in-middle { (senses,) },
    ),
    stacked(
      figures(wide, "Defenses", play.defenses),
      ..if play.sectional { (footnote-line[Armour varies over the body: see Hit Locations.],) },
      movement(wide, play.movement), ..if not senses-in-middle { (senses,) },
    ),
  )
  if play.kind != none { block(above: 8pt, aside(play.kind.notes)) }
  if play.attacks.rows != () { block(above: 8pt, attacks(play.attacks)) }
  if play.attacks.rows != () and not play.creature { block(above: 6pt, width: 50%, ranges) }
  if play.levels != () { block(above: 5pt, aside(strong("Levels to assign: ") + play.levels.join("; "))) }
  if play.load != () { block(above: 7pt, labelled(play.load)) }
}
