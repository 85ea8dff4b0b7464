// Character sheets, one after another, each with page numbers of its own.
#import "look.typ": *
#import "play.typ": play-page
#import "build.typ": build-pages

#show: book

#for (number, who) in data.characters.enumerate() {
  let (start, end) = (label("start-" + str(number)), label("end-" + str(number)))
  set page(footer: footer(who.short_name, who.standing, context {
    let before = query(start).map(mark => mark.location().page() - 1).sum(default: 0)
    let last = query(end).map(mark => mark.location().page()).sum(default: 0)
    [Page #(here().page() - before) of #(last - before)]
  }))
  [#metadata(none)#start]
  play-page(who)
  // Attacks that ran over share their page with the build.
  context if here().page() == locate(start).page() { pagebreak() }
  build-pages(who)
  [#metadata(none)#end]
}
