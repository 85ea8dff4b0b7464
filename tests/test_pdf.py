import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from PIL import Image
from pypdf import PdfReader

from builder.pdf import Printed, party_pdf, sheet_pdf
from rules.build import Ability, Adder, Build, Modifier, Pick, Profile, Purse
from rules.campaign import CampaignRules, Cap
from rules.core.fields import MAX_DEPTH, MAX_LINE, MAX_PROSE
from rules.formats import hdc
from rules.play import rolled_high
from rules.sheet import make_sheet
from tests.needs import corpus
from tests.rules.making import STANDARD, buy

BOLT = Ability(
    id="bolt",
    key="blast",
    section="powers",
    name="Fire Bolt",
    levels=8,
    modifiers=(Modifier(key="armor-piercing", levels=1), Modifier(key="gestures")),
)


def sheet(*abilities, rules=None, **profile):
    own = (Ability(id=key, key=key, section="characteristics") for key in STANDARD.characteristics)
    return make_sheet(Build(profile=Profile(**profile), abilities=(*own, *abilities)), rules or CampaignRules())


def blast(number, **more):
    return Ability(id=f"p{number}", key="blast", section="powers", levels=2, **more)


def read(*printed, **options):
    return PdfReader(io.BytesIO(sheet_pdf(printed, **options)))


def tight(text):
    """Without what a line break can add or take away."""
    return re.sub(r"[\s\u200b]", "", text)


def pages(*printed, **options):
    return [tight(page.extract_text()) for page in read(*printed, **options).pages]


def has(text, *phrases):
    assert [phrase for phrase in phrases if tight(phrase) not in text] == []


def test_page_one_is_for_play_and_the_build_follows():
    first, second = pages(Printed(sheet(BOLT, name="Ilsa"), campaign="Salt Roads"))
    has(first, "Ilsa", "Salt Roads", "STR 10 11-", "Fire Bolt 3 3 8d6", "Running 12m 24m", "Lift 100 kg")
    has(first, "Haymaker ½ +0 -5", "13 Vitals -8 ×4 ×1½ ×2", "Perception 11-")
    has(second, "40 Fire Bolt: Blast", "Powers 40 points")


def test_each_character_has_its_own_pages_name_and_standing():
    many = [blast(number) for number in range(60)]
    printed = pages(Printed(sheet(*many, name="Ilsa"), date(2026, 3, 4)), Printed(sheet(name="Bram")))
    total = len(printed) - 2
    assert total > 2
    for number, page in enumerate(printed[:total], 1):
        has(page, f"Ilsa Approved 4 March 2026 Page {number} of {total}")
    for number, page in enumerate(printed[total:], 1):
        has(page, f"Bram Draft Page {number} of 2")


def test_a_party_keeps_its_title_and_bookmarks():
    party = PdfReader(io.BytesIO(sheet_pdf([Printed(sheet(BOLT, name="Ilsa (Ω)")), Printed(sheet(name="Bram"))])))
    names = [each for each in party.outline if not isinstance(each, list)]
    assert party.metadata.title == "Ilsa (Ω), Bram"
    assert [(each.title, party.get_destination_page_number(each)) for each in names] == [("Ilsa (Ω)", 0), ("Bram", 2)]


def test_editions():
    play, full, gm = ("".join(pages(Printed(sheet(BOLT)), edition=each)) for each in ("play", "full", "gm"))
    assert ["Cost" in text for text in (play, full, gm)] == [False, True, True]
    assert [tight("40 × (1 + ¼) = 50") in text for text in (play, full, gm)] == [False, False, True]
    has(play, "Fire Bolt: Blast")


def test_the_play_edition_leaves_out_costs_entered_by_hand():
    adder = Adder(key="custom", label="Gilded", base=2)
    part = Ability(id="part", key="custom-power", section="powers", label="Reach", base=7, adders=(adder,))
    whole = Ability(id="whole", key="compound-power", section="powers", members=(part, blast(1)))
    play, full = ("".join(pages(Printed(sheet(whole)), edition=each, spell_cards=True)) for each in ("play", "full"))
    has(full, "Reach (cost 7), Gilded (+2 points)")
    has(play, "Reach, Gilded plus Blast 2d6")
    assert not re.search(r"[Cc]ost|points", play)


def test_a_roll_high_bonus_prints_once_in_its_row_and_on_its_card():
    detect = Ability(id="d", key="detect", section="powers")
    printed = Printed(rolled_high(sheet(Ability(id="s", key="stealth", section="skills"), detect)))
    _, build, cards = pages(printed, edition="play", spell_cards=True)
    assert [len(re.findall(r"\+\d", page)) for page in (build, cards)] == [2, 1]
    assert "11-" not in build + cards


def test_no_blank_page_follows_when_there_is_no_build_to_print():
    (page,) = pages(Printed(sheet()), edition="play")
    has(page, "Unnamed character Draft Page 1 of 1")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_it_is_tagged_and_on_the_paper_asked_for(paper, size):
    pdf = read(Printed(sheet(name="Ilsa")), paper=paper)
    assert (round(pdf.pages[0].mediabox.width), round(pdf.pages[0].mediabox.height)) == size
    assert "/StructTreeRoot" in pdf.root_object
    assert pdf.metadata.title == "Ilsa"


def test_spell_cards():
    has(
        pages(Printed(sheet(BOLT)), spell_cards=True)[-1],
        "Power cards",
        "Fire Bolt END 5 Range 400m",
        "Duration Instant",
        "8d6 Normal OCV 3",
        "for 8d6 Normal Damage",
    )


def test_a_mental_spells_card_gives_its_omcv():
    spell = buy("mental-blast", name="Headache", levels=2, modifiers=(Modifier(key="spell"),))
    has(pages(Printed(sheet(spell)), spell_cards=True)[-1], "Spell cards", "2d6 Mental Blast OMCV 3")


def test_an_attacks_row_and_card_count_the_end_for_str_and_keep_its_charges():
    claws = buy("killing-attack-hth", name="Claws", levels=1)
    sting = buy("killing-attack-hth", name="Sting", levels=1, modifiers=(Modifier(key="charges", levels=4),))
    first, _, cards = pages(Printed(sheet(claws, sting)), spell_cards=True)
    # STR 10 takes 2 END, and 15 Active Points take 1. A Power with Charges takes none of its own.
    has(first, "Claws 3 3 1½d6 Killing 3", "Sting 3 3 1½d6 Killing 2 [4]")
    has(cards, "Claws END 3", "Sting END 2 [4]")


def test_every_word_of_150_powers_prints_under_repeated_headers():
    powers = [blast(n, name=f"Spell {n}.", notes=f"Begin {n}, {'and so on ' * 30} end {n}.") for n in range(150)]
    printed = pages(Printed(sheet(*powers)))
    has("".join(printed), *(text for power in powers for text in (power.name, power.notes)))
    assert all(tight("Cost Power END") in page for page in printed if "Begin" in page)


def test_a_row_moves_to_the_next_page_whole():
    powers = [blast(n, name=f"Spell {n}", notes=f"{'and so on ' * (n % 7 * 9)}end {n}.") for n in range(90)]
    printed = pages(Printed(sheet(*powers)))
    for n, power in enumerate(powers):
        row = tight(f"10 Spell {n}: Blast 2d6 {power.notes} 1")
        assert any(row in page for page in printed)


@pytest.mark.parametrize("name", ["Wm " * 19, "ЩЖ " * 19, "ǄǄ " * 19])
def test_a_name_that_wraps_makes_its_row_taller(name):
    heights = {}

    def note(text, matrix, text_matrix, *_):
        heights.setdefault(text.strip(), matrix[5] + text_matrix[5] * matrix[3])

    attacks = (blast(1, name="Above"), blast(2, name=name), blast(3, name="Below"))
    read(Printed(sheet(*attacks))).pages[0].extract_text(visitor_text=note)
    assert heights["Above"] - heights["Below"] > 3 * 8.8  # two rows, and one of them two lines at least


def test_a_long_word_that_fits_a_line_copies_intact():
    words = [
        "https://example.org/campaigns/salt-roads/house_rules_for_magic.html",
        "jack-of-all-trades-and-master-of-none-at-all",
        "ilsa_of_the_salt_roads_final_version_2.hdc",
        "Donaudampfschifffahrtsgesellschaft",
    ]
    prose = " and ".join(words * 3)
    text = read(Printed(sheet(blast(1, notes=prose), background=prose))).pages[1].extract_text()
    assert [text.count(word) for word in words] == [6] * 4
    assert "\u200b" not in text


def test_a_very_large_sheet_prints_whole():
    powers = [blast(n, name=f"Жезл {n}.", notes="so on " * 900) for n in range(40)]
    printed = "".join(pages(Printed(sheet(*powers))))
    has(printed, *(f"{power.name}: Blast" for power in powers))
    assert printed.count("so") >= 40 * 900


def test_markup_stays_text():
    words = '#panic() $x$ <b> {{7*7}} *a* _b_ @c \\ " ]'
    profile = dict.fromkeys(("name", "player", "hair", "background"), words)
    first, *rest = pages(Printed(sheet(blast(1, name=words, notes=words), **profile), campaign=words))
    assert first.count(tight(words)) == 6  # the title, player, campaign, attack, Power and footer
    assert "".join(rest).count(tight(words)) == 5  # the Power, its notes, hair, background and footer


def test_latin_greek_and_cyrillic_print_in_our_own_fonts():
    words = "Łucja Ærøe Nguyễn Ἀθηνᾶ Ωμέγα Жанна Їжак"
    pdf = read(Printed(sheet(blast(1, name=words, notes=words), name=words, quote=words, eyes=words)))
    assert tight(pdf.pages[1].extract_text()).count(tight(words)) == 5
    fonts = [font.get_object()["/BaseFont"] for page in pdf.pages for font in page["/Resources"]["/Font"].values()]
    assert all("SourceSans3" in font or "LibertinusSerif" in font for font in fonts)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_portrait(kind):
    picture = io.BytesIO()
    Image.new("RGB", (30, 900), "teal").save(picture, kind)
    pdf = read(Printed(sheet()), Printed(sheet(), portrait=picture.getvalue()))
    assert [[each.image.size for each in page.images] for page in pdf.pages] == [[], [], [], [(30, 900)]]


def test_a_second_print_shows_what_changed_since_the_first():
    for width in (20, 40):
        picture = io.BytesIO()
        Image.new("RGB", (width, 30)).save(picture, "PNG")
        page = read(Printed(sheet(blast(1, notes=f"Width {width}")), portrait=picture.getvalue())).pages[1]
        assert [each.image.size for each in page.images] == [(width, 30)]
        has(tight(page.extract_text()), f"Width {width}")


def test_the_longest_text_and_deepest_nesting_stay_on_the_page():
    nested = blast(0, name="Щ" * MAX_LINE, notes="ж " * (MAX_PROSE // 10))
    for depth in range(1, MAX_DEPTH):
        nested = Ability(id=f"list{depth}", key="list", section="powers", members=(nested,))
    pdf = read(Printed(sheet(nested, name="Ю" * MAX_LINE, background="\n".join("Я" * 300))))
    text = "".join(page.extract_text() for page in pdf.pages)
    assert (text.count("ж"), text.count("Я")) == (MAX_PROSE // 10, 300)
    for letter in "ЮЩ":
        assert text.count(letter) >= MAX_LINE
        assert max(line.count(letter) for line in text.splitlines()) < 100


def test_threads_do_not_mix_their_characters():
    names = [f"Hero {number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for name, printed in zip(names, pool.map(lambda name: pages(Printed(sheet(name=name))), names), strict=True):
            has(printed[0], f"{name} Draft")


def test_the_gms_sheet_sets_the_party_against_the_caps():
    rules = CampaignRules(cap_dc=Cap(8))
    stealth = Ability(id="s", key="stealth", section="skills")
    hook = Ability(id="h", key="custom-complication", section="complications", name="Owes #panic()", base=15)
    others = [sheet(stealth, hook, name=f"Hero {letter}", rules=rules) for letter in "ABCDE"]
    party = [Printed(each, campaign="Salt Roads") for each in (sheet(BOLT, name="Ilsa", rules=rules), *others)]
    (page,) = PdfReader(io.BytesIO(party_pdf(party, paper="letter"))).pages
    # 50 Active Points with Armor Piercing are 10 DC; a bare fist at STR 10 is 2.
    has(tight(page.extract_text()), "Salt Roads", "8 10 ▲ 2 2 2 2 2", "Stealth Hero A 11-", "Hero E 15 Owes #panic()")


def test_a_real_character_prints():
    file = hdc.read(corpus("characters/darci-v2-4.hdc").read_bytes()).file
    sheet = make_sheet(file.build, file.rules)
    first, *rest = pages(Printed(sheet))
    has(first, "175 of 175 points", "5 Head -8 ×5 ×2 ×2 10 6r 10 6r Bronze Cap")
    rows = [row for row in sheet.rows() if row not in sheet.part("characteristics").rows]
    has("".join(rest), "3 Stealth 12- 3 Teamwork 12-")
    has("".join(rest), *(row.text for row in rows if not row.part and not row.roll), *(row.notes for row in rows))


def test_page_one_has_the_templates_the_purse_and_the_load():
    anvil = Ability(id="anvil", key="custom-power", section="equipment", name="Anvil", weight_kg=30)
    race = Pick(id="1", item="orog", kind="race", name="Orog", unofficial=True)
    printed = Printed(sheet(anvil, picks=(race,), patron="Droth", purse=Purse(gold=2, bits=3)))
    text = tight(read(printed).pages[0].extract_text())
    for said in ("Race Orog*", "Patron Droth", "* Unofficial", "2 gold, 3 bits", "30 kg", "-2 DCV and DEX rolls"):
        assert tight(said) in text
