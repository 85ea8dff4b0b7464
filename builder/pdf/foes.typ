// For the table: a Speed Chart of everyone, the GM's notes, and a stat block for each foe.
#import "look.typ": *
#import "blocks.typ": lead, stat-block, tiny

#show: book
#set page(columns: 2, footer: footer(data.title, "For the GM", context [Page #counter(page).display("1 of 1", both: true)]))
#set columns(gutter: 9pt)

#let mark(who, segment) = if segment in who.phases { text(fill: teal, "●") } else if segment in who.phases_with_powers {
  text(fill: teal, "○")
}

#let speed-chart(rows) = {
  set text(size: 7.6pt)
  table(
    columns: (1fr, auto) + (11.5pt,) * 12, align: (left + horizon,) + (center + horizon,) * 13,
    inset: (x: 1pt, y: 2.6pt), stroke: (x, y) => if y > 0 { (bottom: hair, left: if x > 1 { hair }) },
    header-row(panel-title("Speed Chart"), pad(right: 2pt, tiny("DEX")), ..range(1, 13).map(each => tiny(str(each)))),
    ..for who in rows {
      (if who.hero { emph(who.name) } else { strong(who.name) }, who.dex, ..range(1, 13).map(mark.with(who)))
    },
  )
  let keys = ("A fight begins in Segment 12. In a block, a figure after / counts Powers and gear.",)
  if rows.any(who => who.hero) { keys.push("Heroes are in italics.") }
  if rows.any(who => who.phases != who.phases_with_powers) { keys.push("○ is with Powers on.") }
  block(above: 4pt, text(size: 6.8pt, fill: quiet, keys.join(" ")))
}

#place(top, scope: "parent", float: true, clearance: 9pt, masthead(data.title, data.byline, none))
#if data.chart != () { block(below: 9pt, speed-chart(data.chart)) }
#for (name, paragraphs) in data.notes {
  block(below: 7pt, text(size: 8pt, lead(name) + "  " + paragraphs.join(parbreak())))
}
#for who in data.blocks { block(above: 9pt, below: 9pt, stat-block(who)) }
