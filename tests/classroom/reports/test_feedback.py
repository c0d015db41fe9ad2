"""One small tournament is written in both languages, and its pages are used as a student would."""

import csv
import json
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

import karty
from karty.lab.records import read_records
from karty.text.catalogues import LANGUAGES
from tests.classroom.submissions import FIRST_FIT, in_threads, strategy, write
from tests.web.browsing import PHONE, button
from tests.web.conftest import browser, console_errors, open_page  # noqa: F401

COPIED = """fit = legal_cards(cards, effect, top)
if not fit:
    return []
suits = {suit: sum(1 for card in cards if card.suit == suit) for suit in "HDCS"}
best = max(fit, key=lambda card: (suits[card.suit] * 3 - card.effect.draw * 2, card.rank))
if len(cards) > 12 and min(self.view.hand_sizes) < 2:
    return [best]
return [best, *[card for card in cards if card.rank == best.rank and card is not best]]"""
MARKUP = "</script><img src=x onerror=alert(1)>"
FAILING_LINE = f"raise ValueError({MARKUP!r} if len(cards) or len(self.view.history) else 'never')"
WORK = {
    "Ala/bot.py": strategy(COPIED),
    "Ola/bot.py": strategy(COPIED.replace("fit", "ok")),
    "Jan/bot.py": strategy(f"if self.view.turns > 3:\n    {FAILING_LINE}\n{FIRST_FIT}"),
    "Iza/bot.py": strategy("return []"),
    "Ewa/cv.pdf": "",
}
ENGLISH_WORDS = re.compile(r"\b(the|of|and|you|your|is|in|with|games?|faults?|rival)\b", re.I)
WORDS_IN_TWO_LINES = """() => [...document.querySelectorAll("h1, h2, h3, th, .podium b")].flatMap(
  (heading) => [...heading.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).flatMap(
    (node) => [...node.data.matchAll(/\\p{L}+/gu)].filter((word) => {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      return range.getClientRects().length > 1;
    }).map(String)))"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A copy of the results in English, and one of the same tournament written again in Polish."""
    folder = tmp_path_factory.mktemp("feedback")
    write(folder / "class", WORK)
    roster = write(folder, {"list.csv": "Name,Feedback comments\nAla,Good.\nJan,\nEwa,\n"})
    options = {"rules": {"spade_king": "forward"}, "grades": "2=0;5=0.995", "max_faults": 1}
    options |= {"against": ["random", "heuristic"], "sandbox": "auto", "jobs": 1}
    for language in ("en", "pl"):
        with in_threads():
            karty.tournament(
                *("makao", folder / "class", folder / "out", 4, 1),
                roster=roster / "list.csv",
                lang=language,
                **options,
            )
        shutil.copytree(folder / "out", folder / language)
        shutil.copy(folder / "out/worksheet.csv", roster / "list.csv")
        with zipfile.ZipFile(folder / "out/feedback.zip") as archive:
            archive.extractall(folder / language)
    return folder


@pytest.fixture
def opened(written, open_page, tmp_path):  # noqa: F811
    """Opens a page on a phone, as a lone file with no network."""

    def open_alone(name, **options):
        lone = shutil.copy(written / name, tmp_path / "page.html")
        return open_page(lone.as_uri(), viewport=PHONE, offline=True, **options)

    return open_alone


def text_of(path):
    return path.read_text(encoding="utf-8-sig")


def hand_on(page):
    return page.locator("#story .own .card").evaluate_all("all => all.map(card => card.ariaLabel)")


def test_another_language_changes_no_result_and_leaves_the_report_in_english(written):
    english, polish = (json.loads(text_of(written / each / "standings.json")) for each in LANGUAGES)
    assert english | {"seconds": 0} == polish | {"seconds": 0}
    assert text_of(written / "en/report.html") == text_of(written / "pl/report.html")
    assert f"raised ValueError: {MARKUP}" in [each["reason"] for each in polish["fault_log"]]


def test_a_comment_is_replaced_by_the_one_in_the_other_language(written):
    english, polish = (
        [row[1] for row in csv.reader(text_of(written / each / "worksheet.csv").splitlines())]
        for each in LANGUAGES
    )
    assert re.match(r"Good\. Your strategy won \d+ of \d+ games \(\d+\.\d%\)\.", english[1])
    assert re.match(r"Good\. Twoja strategia wygrała \d+ z \d+ gier \(\d+,\d%\)\.", polish[1])
    assert polish[2].startswith("Twoja strategia została zdyskwalifikowana po 1 błędzie (awaria)")
    assert "W pracy nie ma pliku .py" in polish[3]
    assert not ENGLISH_WORDS.search(" ".join(polish[1:]))


def test_the_record_is_from_the_students_seat_and_has_the_fault_at_its_step(written):
    (record,) = read_records(written / "pl/Jan/game.jsonl")
    (fault,) = record.faults
    assert record.players[record.viewpoint] == record.players[fault.seat] == "Jan"
    assert "Rywal 1" in record.players
    turns = [(match.seat, match.outcome().turns) for match in record.steps()]
    assert fault.step == next(
        at for at, (seat, turn) in enumerate(turns) if seat == fault.seat and turn > 3
    )
    assert fault.detail.startswith("zgłosiła wyjątek ValueError")


def test_only_the_teacher_is_told_of_copies(written, opened):
    page = opened("en/report.html")
    assert "Ala, Ola" in page.locator("#copies").inner_text()
    marked = page.locator("#ranking tr:has(a[href='copies.html']) th").all_inner_texts()
    assert sorted(each[:3] for each in marked) == ["Ala", "Ola"]
    for name in ("ranking.html", "Ala/feedback.html"):
        assert not re.search("alike|copie|Ola", text_of(written / "en" / name))


@pytest.mark.parametrize("name", ["Ala/feedback", "Jan/feedback", "Ewa/feedback", "ranking"])
def test_a_polish_page_has_no_english(opened, name):
    page = opened(f"pl/{name}.html", java_script_enabled=False)
    assert page.locator("html").get_attribute("lang") == "pl"
    source = re.sub(r"<(style|script type=.module|pre|code).*?</(style|script|pre|code)>", "",
                    page.content(), flags=re.S)  # fmt: skip
    labels = re.findall(r'(?:aria-label|data-label|data-template)="([^"]*)', source)
    shown = " ".join([re.sub(r'<[^>]*>|"(parts|faults)"', " ", source), *labels])
    assert "Król pik: do przodu" in shown
    assert ENGLISH_WORDS.findall(shown) == []
    assert not re.search(r"\d\.\d+(%| s)", shown)


def test_the_result_and_the_scale_are_in_plain_words(opened):
    page = opened("en/Ala/feedback.html")
    assert re.fullmatch(r"Your strategy won \d+ of \d+ games", page.locator(".big").inner_text())
    assert page.locator(".grades tbody tr").all_inner_texts() == [
        "5\tat least 99.5%",
        "2\tat least 0%",
    ]
    assert "King of spades: forward" in page.locator("header").inner_text()


def test_a_game_is_stepped_through_by_buttons_keys_slider_and_swipes(written, opened):
    (record,) = read_records(written / "en/Ala/game.jsonl")
    page = opened("en/Ala/feedback.html", has_touch=True)
    slider, dealt = page.get_by_role("slider"), hand_on(page)
    assert (slider.input_value(), len(dealt)) == ("0", 5)
    button(page, "Next").tap()
    page.keyboard.press("ArrowRight")
    assert page.locator("output").inner_text().startswith("Step 2 of ")
    button(page, "Back").tap()
    assert slider.input_value() == "1"
    button(page, "Last step").tap()
    assert len(hand_on(page)) == len(record.resume().hands[record.viewpoint])
    assert button(page, "Next").get_attribute("aria-disabled") == "true"
    slider.fill("3")
    felt = page.locator("#story .felt")
    felt.scroll_into_view_if_needed()
    touch, height = page.context.new_cdp_session(page), felt.bounding_box()["y"] + 30
    for kind, places in [("touchStart", [250]), ("touchMove", [100]), ("touchEnd", [])]:
        points = [{"x": x, "y": height} for x in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(slider).to_have_value("4")
    slider.press("Home")
    assert hand_on(page) == dealt


def test_the_page_opens_at_a_fault_and_shows_its_line_on_a_phone(opened):
    page = opened("en/Jan/feedback.html")
    told, slider = page.locator(".told.fault"), page.get_by_role("slider")
    assert told.inner_text().startswith(f"Your strategy raised ValueError: {MARKUP}")
    assert slider.input_value() == slider.get_attribute("max")
    assert page.locator("img").count() == 0
    line = page.locator(".traceback mark")
    assert line.inner_text() == FAILING_LINE
    assert line.evaluate(
        "({parentNode: box}) => box.scrollWidth + box.scrollHeight"
        " === box.clientWidth + box.clientHeight"
    )
    button(page, "Back").click()
    assert told.count() == 0


def test_without_scripts_the_end_of_the_game_is_drawn(opened):
    page = opened("en/Jan/feedback.html", java_script_enabled=False)
    assert page.locator(".told.fault").is_visible()
    assert page.locator("#story .own .card").first.is_visible()
    assert page.locator("#story li").first.inner_text().startswith("The start.")
    assert not page.locator(".controls").is_visible()


def test_a_changed_script_does_not_run(written, open_page, console_errors, tmp_path):  # noqa: F811
    changed = text_of(written / "en/Ala/feedback.html").replace("PIXELS = 40", "PIXELS = 41")
    page = open_page((write(tmp_path, {"page.html": changed}) / "page.html").as_uri())
    assert not page.locator(".controls").is_visible()
    assert "Content Security Policy" in console_errors.pop()


@pytest.mark.parametrize("name", ["pl/Jan/feedback", "pl/ranking", "en/report"])
def test_on_a_phone_no_heading_breaks_inside_a_word_and_nothing_sticks_out(opened, name):
    page = opened(f"{name}.html")
    assert page.evaluate(WORDS_IN_TWO_LINES) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
