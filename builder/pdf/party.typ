// The GM's sheet: the party against the caps, its Skills and its story hooks.
#import "look.typ": *

#show: book
#set text(size: 8pt)
#set table(inset: (x: 2.5pt, y: 2.3pt))
#set page(footer: footer(data.title, "For the GM", context [Page #counter(page).display("1 of 1", both: true)]))

// A mark as well as a box, since colour is lost on many printers.
#let measured((value, mark)) = if mark == "over" {
  box(stroke: rule, radius: 2pt, outset: (x: 3pt, y: 1.6pt), strong(value + "\u{a0}▲"))
} else if mark == "waived" { value + text(size: 6.6pt, fill: quiet, "\u{a0}waived") } else { value }

#let side-by-side(group) = free-table(
  columns: (auto, auto) + (1fr,) * group.heads.len(), align: (x, _) => if x == 0 { left } else { center } + bottom,
  header-row([], caption("Cap"), ..group.heads.map(((name, status)) => {
    wrapping(9, text(font: serif, size: 10pt, weight: "semibold", name)) + linebreak() + text(size: 6.2pt, fill: quiet, status)
  })),
  ..group.rows.map(((name, cap, cells)) => (name, text(fill: teal, strong(cap)), ..cells.map(measured))).flatten(),
)

#masthead(data.title, (), text(size: 9.2pt, fill: quiet)[The GM’s sheet])
#for group in data.tables { block(above: 8pt, breakable: false, side-by-side(group)) }
#block(above: 5pt, aside[▲ is over the cap or the budget, and not waived. A figure with a cap is the best that the character can reach, with levels and gear.])

#if data.skills != () {
  section("Who covers which Skills")
  grid(columns: (1fr,) * 3, column-gutter: gap, ..data.skills.chunks(calc.ceil(data.skills.len() / 3)).map(rows => free-table(
    columns: 1fr,
    ..rows.map(((name, holders)) => strong(name) + "  " + text(size: 7.4pt, holders.map(box).join(", "))),
  )))
}

#if data.hooks != () {
  section("Story hooks")
  free-table(
    columns: (auto, 1fr), inset: (x: 2.5pt, y: 3.2pt),
    ..data.hooks.map(((name, hooks)) => (
      text(font: serif, size: 9.4pt, weight: "semibold", name),
      hooks.map(((points, words)) => text(fill: teal, strong(points)) + "\u{a0}" + words).join(h(4pt) + " "),
    )).flatten(),
  )
}
