// The look that every printed page shares: thin rules and no solid fills, to spare a home printer's ink.

#let data = json(bytes(sys.inputs.data))

#let teal = rgb("#0b6b6b")
#let ink = rgb("#1c2226")
#let quiet = rgb("#565f64")
#let hair = 0.35pt + rgb("#b9c3c4")
#let rule = 0.7pt + teal
#let serif = ("Libertinus Serif", "Source Sans 3")
#let gap = 13pt

#let book(body) = {
  set document(title: sys.inputs.title)
  set page(paper: sys.inputs.paper, margin: (x: 13mm, top: 12mm, bottom: 17mm), footer-descent: 3mm)
  set text(font: ("Source Sans 3", "Libertinus Serif"), size: 8.8pt, fill: ink, lang: "en", number-width: "tabular")
  set par(leading: 0.5em, spacing: 0.6em, linebreaks: "simple")
  set strong(delta: 200)
  set table(stroke: (_, y) => (bottom: hair), inset: (x: 2.5pt, y: 2.9pt))
  // Cells in different sizes of type share a baseline.
  show table: set text(top-edge: 5.8pt)
  show heading: set text(font: serif, weight: "semibold")
  show heading: set block(above: 0pt, below: 0pt)
  show heading.where(level: 2): set text(size: 13pt, fill: teal)
  show heading.where(level: 3): set text(size: 11pt, fill: teal)
  body
}

#let caption(words) = text(size: 6.6pt, fill: quiet, weight: "semibold", tracking: 0.3pt, words)
#let aside(words) = text(size: 7.8pt, fill: quiet, words)
#let figure-of(words, size: 8.8pt) = text(size: size, weight: "semibold", words)

#let labelled(pairs) = pairs.map(((name, words)) => caption(name) + "\u{a0}\u{a0}" + words).join(h(7pt) + " ")

#let footer(name, standing, number) = {
  set text(size: 7.8pt, fill: quiet)
  grid(
    columns: (1fr, auto, auto), column-gutter: 16pt, inset: (top: 4pt), align: bottom,
    grid.hline(stroke: hair),
    text(font: serif, size: 9pt, weight: "semibold", fill: ink, name), text(weight: "semibold", fill: teal, standing), number,
  )
}

// The head of a first page.
#let masthead(name, byline, corner) = block(width: 100%, stroke: (bottom: 1.3pt + teal), inset: (bottom: 6pt), below: 10pt, {
  let letters = name.clusters().len()
  show heading: set text(size: if letters <= 32 { 25pt } else { 16pt })
  show heading: set block(sticky: false)
  grid(
    columns: (1fr, auto), column-gutter: gap, align: (left + bottom, right + bottom),
    {
      heading(level: 1, name)
      if byline != () { block(above: 7pt, text(size: 9.2pt, fill: quiet, byline.join("  ·  "))) }
    },
    corner,
  )
})

#let section(name, note: none) = block(
  width: 100%, above: 15pt, below: 3pt, sticky: true,
  grid(columns: (1fr, auto), align: bottom, heading(level: 2, name), text(weight: "semibold", fill: teal, note)),
)

#let panel-title(name) = text(font: serif, size: 11pt, weight: "semibold", fill: teal, top-edge: 7.2pt, name)

#let header-row(..cells) = table.header(
  ..cells.pos().map(cell => table.cell(stroke: (bottom: rule), cell)),
)

// A table whose title stands in its header, over the first `span` columns, and so repeats with it.
#let panel(name, captions, rows, span: 1, ..options) = table(
  ..options,
  table.header(
    table.cell(colspan: span, align: left + bottom, stroke: (bottom: rule), inset: (left: 0pt), panel-title(name)),
    ..captions.map(words => table.cell(stroke: (bottom: rule), align(bottom, caption(words)))),
  ),
  ..rows.flatten(),
)
