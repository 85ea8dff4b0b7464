// Spell cards, to be cut out.
#import "look.typ": *

#let figures(pairs) = pairs.map(((name, value)) => box(caption(name) + figure-of("\u{a0}" + value))).join(h(7pt) + " ")

#let card(spell) = block(width: 100%, inset: 4mm, breakable: spell.long, {
  block(width: 100%, stroke: (bottom: rule), inset: (bottom: 5pt), below: 6pt, text(font: serif, size: 12pt, weight: "semibold", spell.title))
  par(spacing: 8pt, figures(spell.figures))
  if spell.attack != none {
    par(spacing: 8pt, figure-of(spell.attack.damage, size: 10.5pt) + h(7pt) + " " + figures(spell.attack.values))
  }
  par(unbroken-signs(spell.text))
  if spell.limitations != "" { par(caption("Limitations") + aside(" " + spell.limitations)) }
  if spell.notes != "" { par(text(font: serif, size: 9.2pt, style: "italic", spell.notes)) }
})

#let cards(deck) = {
  pagebreak(weak: true)
  section(deck.title)
  v(4pt)
  // The empty first column gives every row a card's height at least.
  let least = block(height: 72mm, breakable: false)
  grid(
    columns: (0pt, 1fr, 1fr, 1fr), stroke: (none,) + ((paint: luma(150), thickness: 0.4pt, dash: "dashed"),) * 3,
    ..for three in deck.cards.chunks(3) { (least, ..three.map(card)) },
  )
}
