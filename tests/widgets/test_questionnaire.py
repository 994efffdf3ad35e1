import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from lyrics_lab.errors import InputError
from lyrics_lab.study import design
from lyrics_lab.study.store import Item
from lyrics_lab.widgets.questionnaire_state import Sitting

MARKUP = "<script>window.ran=1</script> <img src=x onerror=ran=1>"
ITEMS = {
    f"hidden_section{i}": Item(
        [f"Rain, RAIN {i}!", MARKUP],
        {f"hidden_system{j}": [f"Prší, PRŠÍ {i} {j}…", MARKUP] for j in range(3)},
    )
    for i in range(4)
}
PATIENCE = 30_000


def choices(study, rater):
    return [answer.choice for answer in study.answers(rater)]


@pytest.fixture
def sitting(tmp_path):
    return Sitting(design.create(tmp_path / "study.db", ITEMS, 1), "p01")


def test_a_repeated_answer_counts_once(sitting):
    sitting.go(1)
    sitting.answer(1, "left", 2.0)
    sitting.answer(1, "right", 2.0)
    assert sitting.study.answers() == [("p01", 1, "left", 2.0, "")]
    assert sitting.page == Sitting(sitting.study, "p01").page == 2


def test_comments_survive_turning_pages_and_no_question_is_skipped(sitting):
    sitting.go(1)
    sitting.answer(1, "left", 2.0)
    sitting.go(1, "draft")
    sitting.go(3, "afterthought")
    assert (sitting.page, sitting.view()["comment"]) == (2, "draft")
    assert sitting.study.answers()[0].comment == "afterthought"


def test_forced_choice_is_the_default(sitting):
    sitting.go(1)
    with pytest.raises(InputError, match="does not offer"):
        sitting.answer(1, "equal", 2.0)


def test_a_vote_that_cannot_be_stored_does_not_turn_the_page(sitting):
    sitting.go(1)
    sitting.study.path.unlink()
    with pytest.raises(InputError):
        sitting.answer(1, "left", 2.0)
    assert sitting.page == 1


def test_covers_are_shown_plain_and_on_their_sides(sitting):
    sitting.go(1)
    _, _, section, left, right = sitting.questions[0]
    shown = [cover[0] for cover in sitting.view()["covers"]]
    assert shown == [f"prší prší {section[-1]} {system[-1]}" for system in (left, right)]


def test_the_questionnaire_loads_no_heavy_library():
    code = "import sys, lyrics_lab.widgets.questionnaire; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "pandas"} & set(modules)


@contextmanager
def serving(study, path="", *options):
    """Runs `lyrics-lab study serve`, and gives the process and the raters' links."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}{path}"
    command = [sys.executable, "-c", "from lyrics_lab.cli import main; main()", "study", "serve"]
    command += [study.path.name, "--port", str(port), "--url", url, *options]
    with psutil.Popen(command, cwd=study.path.parent, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("Serving" in line for line in process.stderr)
            yield process, study.links(url)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "study.db"
    return design.create(path, ITEMS, 4, ties=True, language="en")


@pytest.fixture(scope="module")
def served(study):
    with serving(study) as served:
        yield served


def reach(page, heading):
    """Waits until the heading has the focus, as a screen reader needs, and answers are taken."""
    expect(page.get_by_role("heading", name=heading)).to_be_focused(timeout=PATIENCE)
    expect(page.locator("[aria-disabled]")).to_have_count(0, timeout=PATIENCE)


def start(page, link, heading="Question 1 of 3"):
    page.goto(link)
    page.get_by_role("button", name=re.compile("Start|Začít")).click()
    reach(page, heading)


def test_a_whole_questionnaire_by_keyboard_reveals_no_system(page, study, served):
    link, received, asked = served[1]["p01"], [], []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda f: received.append(str(f))))
    page.on("request", lambda request: asked.append(request.url))
    received.append(page.goto(link).text())
    reach(page, "Which Czech lyrics are better?")
    for keys, heading in [
        ("Enter", "Question 1 of 3"),
        ("1", "Question 2 of 3"),
        ("Tab Tab Tab Tab Tab = 2 ArrowLeft Escape 3", "Question 3 of 3"),
        ("ArrowLeft", "Question 2 of 3"),
        ("ArrowLeft", "Question 1 of 3"),
        ("2", "Question 3 of 3"),
        ("Tab Enter", "Thank you!"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        reach(page, heading)
        received.append(page.content())
    assert choices(study, "p01") == ["right", "equal", "left"]
    assert [answer.comment for answer in study.answers("p01")] == ["", "=2", ""]
    assert all(answer.seconds > 0.3 for answer in study.answers("p01"))
    everything = "".join(received)
    assert "comm_msg" in everything and "rain rain" in everything
    assert not re.search(r"hidden_s|study\.db|p0[234]\b", everything)
    assert all(link.split("?")[0] in url for url in asked)


def test_a_double_click_counts_once_and_a_reload_or_dead_kernel_resumes(page, study, served):
    process, links = served
    others = set(process.children())
    start(page, links["p02"])
    page.get_by_role("button", name="Cover 2 is better").dblclick(delay=60)
    reach(page, "Question 2 of 3")
    page.reload()
    reach(page, "Question 2 of 3")
    [kernel] = set(process.children()) - others  # the first one has gone
    kernel.kill()
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("Reload the page", timeout=PATIENCE)
    page.reload()
    reach(page, "Question 2 of 3")
    assert choices(study, "p02") == ["right"]
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Cover 2", timeout=PATIENCE)


def test_markup_in_a_lyric_is_text_and_a_phone_fits_it(page, served):
    page.set_viewport_size({"width": 320, "height": 600})
    start(page, served[1]["p03"])
    expect(page.get_by_text("<script>window ran=1< script> <img src=x")).to_have_count(3)
    expect(page.locator(".lyrics[lang=cs]")).to_have_count(2)
    assert page.evaluate("window.ran") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_wrong_link_is_refused_without_a_kernel(page, served):
    process, links = served
    kernels, link = set(process.children()), links["p01"]
    for wrong in (link[:-1], link.split("?")[0], link.split("=")[0] + "=p01"):
        assert page.goto(wrong).status == 403
        expect(page.get_by_text("This link is not valid")).to_be_visible()
    assert set(process.children()) <= kernels


def test_the_study_cannot_be_downloaded(page, study, served):
    root, query = served[1]["p01"].split("?")
    for route in ("", "files/", "voila/files/", "voila/static/", "api/contents/"):
        for name in (study.path.name, study.path, "questionnaire.ipynb"):
            assert page.request.get(f"{root}{route}{name}?{query}").status in (403, 404)
    assert page.request.get(f"{root}api/kernels?{query}").status in (403, 404)


def test_a_kernel_runs_no_code_from_the_browser(page, served, tmp_path):
    with page.expect_websocket() as opened:
        start(page, served[1]["p04"])
    code = f"open({json.dumps(str(tmp_path / 'ran'))}, 'w')"
    replies = page.evaluate(
        """([url, code]) => new Promise((done) => {
            const socket = new WebSocket(url), replies = [];
            const send = (msg_type, content) => socket.send(JSON.stringify({
                header: {msg_type, msg_id: msg_type, session: "test", version: "5.3"},
                parent_header: {}, metadata: {}, channel: "shell", content}));
            socket.onopen = () => {
                send("execute_request", {code});
                send("comm_info_request", {});
            };
            socket.onmessage = ({data}) => {
                replies.push(JSON.parse(data).msg_type);
                if (replies.includes("comm_info_reply")) done(replies);
            };
        })""",
        [opened.value.url.split("?")[0], code],
    )
    assert "execute_reply" not in replies and not (tmp_path / "ran").exists()


def test_the_server_listens_on_loopback_only(served):
    processes = [served[0], *served[0].children()]
    listening = {c.laddr.ip for p in processes for c in p.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


def test_a_czech_study_under_a_path_and_its_idle_kernel_culled(page, sitting):
    with serving(sitting.study, "/pisne", "--idle", "0.15") as (process, links):
        start(page, links["p01"], "Otázka 1 z 3")
        expect(page.locator(".choice")).to_have_count(2)
        page.dispatch_event("h2", "keydown", {"key": "ě", "code": "Digit2"})
        reach(page, "Otázka 2 z 3")
        assert choices(sitting.study, "p01") == ["right"]
        [kernel] = process.children()
        kernel.wait(PATIENCE / 1000)
