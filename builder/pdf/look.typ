// The look that every printed page shares: thin rules and no solid fills, to spare a home printer's ink.

#let data = json("data.json")
// A function that named `data` would have all of it hashed, and be run again whenever any of it changed.
#let costs = data.at("costs", default: true)
#let book-title = data.title
#let (paper, has_long_word: has-long-word) = json("setup.json")

#let teal = rgb("#0b6b6b")
#let ink = rgb("#1c2226")
#let quiet = rgb("#565f64")
#let hair = 0.35pt + rgb("#b9c3c4")
#let rule = 0.7pt + teal
#let serif = ("Libertinus Serif", "Source Sans 3")
#let gap = 13pt
#let margin = 13mm
#let page-room = (a4: 210mm, us-letter: 8.5in).at(paper) - 2 * margin
// Cells in different sizes of type share a baseline, this far down.
#let line-top = 5.8pt
#let title-top = 7.2pt

// Thai, Japanese, Chinese and Korean break without spaces.
#let word-letter = "[^ \t\n\u{e01}-\u{e5b}\u{3041}-\u{3096}\u{30a1}-\u{30fa}\u{4e00}-\u{9fff}\u{ac00}-\u{d7a3}]"

// A word wider than its column is set smaller, and broken only if that is not enough.
// Zero-width spaces spoil search and copy, so no other gets them.
#let wrapping(least, body) = {
  show regex(word-letter + "{" + str(least) + ",}"): word => {
    let letters = word.text.clusters()
    let breakable = letters.join("\u{200b}")
    // A box cannot run on to the next page.
    if letters.len() > 160 { breakable } else {
      box(layout(room => {
        let fits = room.width / calc.max(measure(word).width, 1pt)
        if fits >= 1 { word } else if fits >= 0.6 { text(size: 0.98em * fits, word) } else { breakable }
      }))
    }
  }
  body
}

// typst would break a line between the hyphen and the fraction of (-¼).
#let signed-fraction = regex("-[¼½¾]\\)?")
#let unbroken-signs(body) = {
  show signed-fraction: box
  body
}

#let book(body) = {
  [#set document(title: book-title)] // apart, so that the title is not among the styles of every cell
  set page(paper: paper, margin: (x: margin, top: 12mm, bottom: 17mm), footer-descent: 3mm)
  set text(font: ("Source Sans 3", "Libertinus Serif"), size: 8.8pt, fill: ink, lang: "en", number-width: "tabular")
  set par(leading: 0.5em, spacing: 0.6em, linebreaks: "simple")
  set strong(delta: 200)
  // In an array, the stroke replaces the default grid and does not add to it.
  set table(stroke: ((bottom: hair),), inset: (x: 2.5pt, y: 2.9pt))
  if has-long-word { wrapping(20, body) } else { body }
}

#let caption = text.with(size: 6.6pt, fill: quiet, weight: "semibold", tracking: 0.3pt)
#let aside = text.with(size: 7.8pt, fill: quiet)
#let figure-of = text.with(size: 8.8pt, weight: "semibold")

// Show rules would be tried on every cell of every table.
#let headline(level, words, ..style) = {
  show heading: set block(above: 0pt, below: 0pt, sticky: false)
  heading(level: level, text(font: serif, weight: "semibold", ..style, words))
}

#let labelled(pairs) = pairs.map(((name, words)) => caption(name) + "\u{a0}\u{a0}" + words).join(h(7pt) + " ")

#let footer(name, status, number) = {
  set text(size: 7.8pt, fill: quiet)
  block(width: 100%, stroke: (top: hair), inset: (top: 4pt), {
    text(font: serif, size: 9pt, weight: "semibold", fill: ink, name)
    h(16pt) + h(1fr) + text(weight: "semibold", fill: teal, status) + h(16pt) + number
  })
}

// It hangs from the foot of its cell and takes no height, so that it moves nothing down the page.
#let emblem(key, size) = box(width: size, height: 0pt, place(bottom, circle(radius: size / 2, stroke: rule, inset: 0pt, {
  let drawn(nodes) = nodes.filter(each => type(each) == dictionary and each.tag != "")
  let symbol = drawn(drawn(xml("game-icons.svg")).first().children).find(each => each.attrs.id == key)
  let paths = drawn(symbol.children).map(each => "<path d='" + each.attrs.d + "'/>").join()
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 512 512' fill='" + teal.to-hex() + "'>" + paths + "</svg>"
  place(center + horizon, image(bytes(svg), format: "svg", width: size * 0.68, alt: "Emblem"))
})))

// The head of a first page.
#let masthead(name, byline, corner, emblem-key: none) = block(width: 100%, stroke: (bottom: 1.3pt + teal), inset: (bottom: 6pt), below: 10pt, {
  let letters = name.clusters().len()
  grid(
    columns: (1fr, auto), column-gutter: gap, align: (left + bottom, right + bottom),
    grid(columns: (auto, 1fr), if emblem-key != none { pad(right: 7pt, emblem(emblem-key, 32pt)) }, {
      headline(1, name, size: if letters <= 32 { 25pt } else { 16pt })
      if byline != () { block(above: 7pt, text(size: 9.2pt, fill: quiet, byline.join("  ·  "))) } else { v(3pt) }
    }),
    corner,
  )
})

#let section(name, note: none) = block(
  width: 100%, above: 9pt, below: 3pt, sticky: true,
  headline(2, name, size: 11.5pt, fill: teal) + if note != none { place(right + bottom, text(weight: "semibold", fill: teal, note)) },
)

#let panel-title = text.with(font: serif, size: 11pt, weight: "semibold", fill: teal, top-edge: title-top)

// A table that is not a `sized-table`.
#let free-table(..cells) = {
  set text(top-edge: line-top)
  table(..cells)
}

#let header-row(..cells) = table.header(..cells, table.hline(stroke: rule))
