// Character sheets, one after another, each with page numbers of its own.
#import "look.typ": *
#import "play.typ": play-page, spare-room
#import "blocks.typ": stat-block
#import "build.typ": build-pages
#import "cards.typ": cards

#show: book

#for (number, who) in data.characters.enumerate() {
  let mark(name, ..value) = block(spacing: 0pt, height: 0pt)[#metadata(value.pos())#label(name + str(number))]
  let page-of(name) = query(label(name + str(number))).map(found => found.location().page()).sum(default: 0)
  // A name among the page's styles would keep typst from reusing any cell that it has set for another character.
  set page(footer: context for start in query(label("start" + str(number))) {
    let before = start.location().page() - 1
    footer(..start.value, [Page #(here().page() - before) of #(page-of("end") - before)])
  })
  let rest = build-pages(who)
  let more = rest != none or who.companions != () or who.cards != none
  // typst knows no page on its first pass. A good guess then spares it setting the build a second time.
  let likely-fits = who.play.attacks.rows.len() <= 20
  mark("start", who.short_name, who.status)
  play-page(who)
  mark("played")
  // The build shares its page with attacks that ran over, and with the few figures of a vehicle or the like.
  context if (who.play.creature or not more) and (if page-of("start") == 0 { likely-fits } else { page-of("played") == page-of("start") }) {
    spare-room(who.play)
    if more { pagebreak() }
  }
  rest
  if who.cards != none { cards(who.cards) }
  if who.companions != () {
    section("Companions")
    block(above: 5pt, grid(columns: (1fr, 1fr), gutter: 9pt, ..who.companions.map(each => grid.cell(breakable: false, stat-block(each)))))
  }
  mark("end")
}
