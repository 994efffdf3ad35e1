"""25 raters at once on loopback, with the server killed halfway.

    python benchmarks/study_load.py [--pearmut PYTHON]

The raters are scripts that load the page and send the widget's own messages over its websocket.
One more rater then uses Chromium. PYTHON is an interpreter that has Pearmut installed.
"""

import argparse
import asyncio
import json
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClosedError, websocket_connect

from lyrics_lab.study import design
from lyrics_lab.study.store import Item

RATERS, QUESTIONS, THINKING = 25, 28, (0.2, 0.8)  # seconds; people take twenty times as long
ITEMS = {
    str(i): Item(
        [f"The morning train is late again {i}"] * 5,
        {f"system{j}": [f"Ten ranní vlak má zpoždění {i} {j}"] * 5 for j in range(8)},
    )
    for i in range(400)
}
TIME_A_KEY = """() => new Promise((done) => {
    const start = performance.now();
    new MutationObserver(() => requestAnimationFrame(() => done(performance.now() - start)))
        .observe(document.querySelector(".questionnaire"), {childList: true, subtree: true});
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "1", bubbles: true}));
})"""


def launch(command, port, **options):
    server = psutil.Popen([*command, "--port", str(port)], stdout=subprocess.DEVNULL, **options)
    while not any(c.status == "LISTEN" for c in server.net_connections()):
        assert server.poll() is None, "the server did not start"
        time.sleep(0.1)
    return server


def kill(server):
    if server.poll() is None:
        for process in [server, *server.children()]:
            process.kill()
        server.wait()


def megabytes(server):
    """Resident memory of the server and its kernels, shared pages counted again in each."""
    return sum(p.memory_info().rss for p in [server, *server.children()]) / 1e6


def report(name, seconds):
    median, high, worst = np.percentile(seconds, [50, 95, 100]) * 1000
    print(f"{name}: median {median:.1f} ms, 95th percentile {high:.1f} ms, worst {worst:.1f} ms")


async def fetch(url, **body):
    options = {"method": "POST", "body": json.dumps(body)} if body else {}
    headers = {"Content-Type": "application/json"}
    reply = await AsyncHTTPClient().fetch(url, headers=headers, request_timeout=300, **options)
    return reply.body.decode()


class Rater:
    @classmethod
    async def open(cls, name, link):
        self, page = cls(), await fetch(link)
        kernel, self.model = (
            re.search(f'"{k}": "(.+?)"', page)[1] for k in ("kernelId", "model_id")
        )
        root = link.split("?")[0].replace("http", "ws")
        self.name, self.session = name, str(uuid.uuid4())
        self.socket = await websocket_connect(f"{root}api/kernels/{kernel}/channels")
        await self.send(method="request_state")
        if not self.page:
            await self.send(method="custom", content={"page": 1})
        return self

    async def send(self, **data):
        """Returns when the next view arrives, which is the receipt."""
        header = {"msg_type": "comm_msg", "msg_id": str(uuid.uuid4()), "session": self.session}
        message = {"header": header | {"version": "5.3"}, "parent_header": {}, "metadata": {}}
        content = {"comm_id": self.model, "data": data}
        self.socket.write_message(json.dumps(message | {"channel": "shell", "content": content}))
        while reply := await self.socket.read_message():
            if view := json.loads(reply)["content"].get("data", {}).get("state", {}).get("view"):
                self.page = view["page"]
                return
        raise WebSocketClosedError

    async def vote(self, receipts, waits, after_each):
        rng = random.Random(f"{self.name} {self.page}")
        while self.page <= QUESTIONS:
            await asyncio.sleep(rng.uniform(*THINKING))
            vote = {"page": self.page, "choice": rng.choice(["left", "right"]), "seconds": 1}
            start = time.perf_counter()
            try:
                await self.send(method="custom", content=vote)
                waits.append(time.perf_counter() - start)
                receipts.append((self.name, vote["page"], vote["choice"], 1, ""))
                after_each()
                if vote["page"] % 7 == 0:  # a double click that got past the browser
                    await self.send(method="custom", content=vote)
            except WebSocketClosedError:
                return


async def sitting(server, links, receipts, waits, kill_at=None):
    start = time.perf_counter()
    raters = await asyncio.gather(*(Rater.open(*link) for link in links))
    print(f"{RATERS} pages opened at once in {time.perf_counter() - start:.1f} s")

    def after_each():
        if len(receipts) == kill_at:
            kill(server)

    await asyncio.gather(*(rater.vote(receipts, waits, after_each) for rater in raters))
    if server.poll() is None:
        print(f"Memory: {megabytes(server) / RATERS:.0f} MB a rater, the server's share included")


def in_browser(link):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(link)
        page.click(".choice")
        print(f"Chromium: the first page in {time.perf_counter() - start:.1f} s")
        waits = []
        for number in range(1, QUESTIONS + 1):
            page.wait_for_selector(f"text=Otázka {number} z")
            page.wait_for_selector(".choice:not([aria-disabled])")
            waits.append(page.evaluate(TIME_A_KEY) / 1000)
        report("Chromium, one rater, from key to next frame", waits)


def lyrics_lab(study, port):
    *links, (_, spare) = study.links(f"http://127.0.0.1:{port}").items()
    command = [str(Path(sys.executable).with_name("lyrics-lab")), "study", "serve", study.path]
    environment = os.environ | {"TMPDIR": str(study.path.parent)}  # a killed server leaves files
    receipts, waits = [], []
    for kill_at in (RATERS * QUESTIONS // 2, None):
        server = launch(command, port, env=environment)
        try:
            asyncio.run(sitting(server, links, receipts, waits, kill_at))
            # A vote counted twice would have added its second to the stored time.
            stored = study.answers()
            lost, doubled = set(receipts) - set(stored), [a for a in stored if a.seconds != 1]
            print(
                f"{'After the kill' if kill_at else 'At the end'}: {len(receipts)} acknowledged,"
                f" {len(stored)} stored, {len(lost)} lost, {len(doubled)} doubled"
            )
            assert not lost and not doubled
            if not kill_at:
                report("Lyrics Lab, next question", waits)
                in_browser(spare)
        finally:
            kill(server)


def pearmut(python, study, port):
    """The same questions and pace; Pearmut's page logs an answer, then asks for the next item."""
    names, folder = list(study.progress())[:RATERS], study.path.parent

    def document(question):
        english, covers = ITEMS[question.section]
        return [{"src": "\n".join(english), "tgt": {s: "\n".join(covers[s]) for s in question[3:]}}]

    info = {"assignment": "task-based", "protocol": "DA", "users": names}
    tasks = [[document(question) for question in study.questions(name)] for name in names]
    (folder / "c.json").write_text(json.dumps({"info": info, "campaign_id": "c", "data": tasks}))
    add = [Path(python).with_name("pearmut"), "add", "c.json"]
    subprocess.run(add, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    command = [python, "-m", "uvicorn", "pearmut.app:app", "--host=127.0.0.1", "--log-level=error"]
    server, waits = launch(command, port, cwd=folder), []

    async def vote(name, task):
        who, rng = {"campaign_id": "c", "user_id": name}, random.Random(name)
        for number, item in enumerate(task):
            await asyncio.sleep(rng.uniform(*THINKING))
            payload = {"item": item, "annotation": [{s: {"score": 50} for s in item[0]["tgt"]}]}
            start = time.perf_counter()
            await fetch(
                f"http://127.0.0.1:{port}/log-response", item_i=number, payload=payload, **who
            )
            await fetch(f"http://127.0.0.1:{port}/get-next-item", **who)
            waits.append(time.perf_counter() - start)

    async def panel():
        await asyncio.gather(*map(vote, names, tasks))

    try:
        asyncio.run(panel())
        report("Pearmut, next question", waits)
        print(f"Pearmut memory: {megabytes(server) / RATERS:.0f} MB a rater")
    finally:
        kill(server)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pearmut", metavar="PYTHON")
    python = parser.parse_args().pearmut
    AsyncHTTPClient.configure(None, max_clients=RATERS)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        study = design.create(Path(folder, "study.db"), ITEMS, RATERS + 1)
        lyrics_lab(study, port)
        if python:
            pearmut(python, study, port)
