// Tables whose columns and rows are sized before typst sets them, which is several times faster than `auto`.
// Calls of closures are slow too, so cells are styled by `text.with`.
#import "look.typ": *

// A `width` that is a length is the least: the column widens for its widest cell.
// With no `style`, a column is in the type around it, and `size` says how large that is.
// A `look` makes a cell of its data, and `wrapped` takes its place in a row that may need several lines.
#let column(head, width, align: left, size: 8.8pt, before: 0pt, look: auto, wrapped: none, ..style) = {
  if look == auto { look = if style.named() != (:) { text.with(size: size, ..style) } else { str } }
  (head: head, width: width, align: align, size: size, before: before, look: look, wrapped: wrapped)
}
#let bold = column.with(weight: "semibold")
#let faint = column.with(size: 7.8pt, fill: quiet)

// Columns whose width is a length are squeezed to take no more than `most` of the room.
#let share-out(room, columns, widest, x, most) = {
  let widths = for (each, ems) in columns.zip(widest) {
    (if type(each.width) == fraction { each.width } else {
      calc.max(each.width, calc.min(ems * each.size + each.before + 2 * x, room / 2))
    },)
  }
  let (taken, shares) = (0pt, 0fr)
  for width in widths { if type(width) == fraction { shares += width } else { taken += width } }
  let squeeze = calc.min(1, most * room / calc.max(taken, 1pt))
  for width in widths { (if type(width) == fraction { (room - taken * squeeze) * (width / shares) } else { width * squeeze },) }
}

// A `title` stands in the header, over the first `span` columns, and so repeats with it.
#let sized-table(room, sized, columns, title: none, span: 1, x: 2.5pt, y: 2.9pt, most: 0.75) = {
  if sized.rows == () { return }
  let widths = share-out(room, columns, sized.widest, x, most)
  let (aligns, insets, heads, tight) = ((), (), (), ())
  for (at, each) in columns.enumerate() {
    aligns.push(each.align)
    insets.push((left: x + each.before, right: x, y: y))
    if each.head != none { heads.push(caption(each.head)) }
    let holds = (widths.at(at) - each.before - 2 * x + 0.01pt) / each.size
    if sized.widest.at(at) > holds { tight.push((at, holds)) }
  }
  let heights = for row in sized.ems {
    let height = line-top + 2 * y
    for (at, holds) in tight { if row.at(at) > holds { height = auto } }
    (height,)
  }
  let lists = for (each, cells) in columns.zip(array.zip(..sized.rows)) {
    (if each.wrapped == none { cells.map(each.look) } else {
      for (cell, height) in cells.zip(heights) { (if height == auto { (each.wrapped)(cell) } else { (each.look)(cell) },) }
    },)
  }
  let (head, head-height) = if title != none {
    let over = table.cell(colspan: span, align: left, inset: (left: 0pt), panel-title(title))
    ((over, ..heads.map(text.with(top-edge: title-top))), (title-top + 2 * y,))
  } else if heads != () { (heads, (line-top + 2 * y,)) } else { ((), ()) }
  set text(top-edge: line-top)
  table(
    columns: widths, rows: head-height + heights, align: aligns, inset: insets,
    ..if head != () { (header-row(..head),) }, ..array.zip(..lists).flatten(),
  )
}

// The same table for each of several lists, side by side.
#let abreast(lists, set-out, count: auto, gutter: gap) = {
  let count = if count == auto { lists.len() } else { count }
  let room = (page-room - (count - 1) * gutter) / count
  let tables = lists.map(set-out.with(room))
  if count == 1 { tables.first() } else { grid(columns: (room,) * count, column-gutter: gutter, ..tables) }
}
