"""The running server, through its real clients."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager

import httpx
import pytest
from conftest import SCRIPTS
from datamuse import Datamuse
from gradio_client import Client
from gradio_client.exceptions import AppError
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect, sync_playwright

from revdict import Glossaries
from revdict_demo import service as services

HOSTILE = "<img src=x onerror=alert(1)> **bold** ${alert(2)} {{alert}}"


@contextmanager
def serving(*command, cwd=None, **env):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "cwd": cwd}
    with subprocess.Popen(command, env={**os.environ, **env}, **options) as process:
        try:
            lines = (re.search(r"Serving on (\S+)", line) for line in process.stdout)
            url = next(filter(None, lines))[1]
            assert httpx.get(f"{url}/health", timeout=60).json()["status"] == "ok"
            yield url
        finally:
            process.terminate()
        # Neither a query nor a traceback is logged.
        assert not re.search("Traceback|heights", process.stdout.read())


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "mine.csv").write_text(f"term,definition\nzzsecret,{HOSTILE}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REVDICT_HOME", str(home))
        Glossaries().add(home / "mine.csv")
    with serving(SCRIPTS / "revdict-demo", "--port", "0", "--mcp", REVDICT_HOME=str(home)) as url:
        yield url


@pytest.fixture(scope="module")
def api(url):
    client = Datamuse()
    client.api_root = url
    return client


def words(entries):
    return [entry["word"] for entry in entries]


@pytest.mark.parametrize(
    ("query", "wanted", "unwanted"),
    [
        ({"ml": "fear of heights", "max": 1}, "acrophobia", "phobia"),
        ({"ml": "a young dog", "sp": "w*"}, "whelp", "puppy"),
        ({"sp": "t??k"}, "talk", "take"),
        ({"sp": "hipopatamus", "max": 1}, "hippopotamus", "hippo"),
        ({"sp": "cot", "max": 1}, "cot", "not"),
        ({"sl": "jirraf"}, "giraffe", "jar"),
        ({"rel_syn": "ocean"}, "sea", "seas"),
        ({"rel_ant": "late"}, "early", "late"),
        ({"rel_spc": "gondola"}, "boat", "canoe"),
        ({"rel_gen": "boat"}, "gondola", "vessel"),
        ({"rel_com": "car"}, "accelerator", "train"),
        ({"rel_par": "trunk"}, "tree", "bark"),
        ({"rel_rhy": "spade"}, "aid", "spade"),
        ({"rel_nry": "forest"}, "chorus", "florist"),
        ({"rel_hom": "course"}, "coarse", "force"),
        ({"rel_cns": "sample"}, "simple", "ample"),
        ({"rel_rhy": "grape", "ml": "breakfast", "max": 5}, "crepe", "cereal"),
        ({"sp": "ba*", "topics": "music,singing", "max": 10}, "baritone", "back"),
    ],
)
def test_datamuse_constraints(api, query, wanted, unwanted):
    found = words(api.words(**query))
    assert wanted in found
    assert unwanted not in found


def test_datamuse_metadata_and_defaults(api):
    [entry] = api.words(sp="snowflake", md="dpsrf", max=1, key="ignored", lc="the")
    assert entry["numSyllables"] == 2
    assert "n\ta crystal of snow" in entry["defs"]
    assert entry["tags"][:2] == ["n", "pron:S N OW1 F L EY2 K"]
    assert 0.3 < float(entry["tags"][2].removeprefix("f:")) < 10
    found = httpx.get(f"{api.api_root}/words?ml=a+young+dog").json()
    scores = [entry["score"] for entry in found]
    assert (len(found), found[0]["tags"], type(scores[0])) == (100, ["n"], int)
    assert scores == sorted(set(scores), reverse=True)
    assert "numSyllables" in api.words(rel_rhy="spade")[0]
    assert words(api.words(ml="a young dog", qe="ml", max=2))[0] == "a young dog"
    assert api.words(rel_rhy="zzqx") == api.words(rel_syn="zzqx") == api.words() == []


def test_datamuse_suggestions(api):
    assert words(api.suggest("rhinoc"))[0] == "rhinoceros"
    assert len(api.suggest("th")) == 10
    assert words(api.suggest("rihnoceros", 1)) == ["rhinoceros"]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/words?rel_trg=cow", 400, "needs a corpus"),
        ("/sug?s=a&v=es", 400, "English"),
        ("/words?ml=a&max=1001", 400, "from 1 to 1000"),
        ("/sug?s=a&max=x", 400, "from 1 to 1000"),
        ("/words?ml=" + "a" * 5001, 400, "too long"),
        ("/words?ml=" + "a" * 20_000, 414, "limit"),
        ("/gradio_api/file=pyproject.toml", 404, "no such route"),
        ("/gradio_api/upload", 404, "no such route"),
        ("/static/..%2f..%2f__init__.py", 404, "no such route"),
    ],
    ids=range(9),
)
def test_errors_are_json_with_a_cause(url, path, status, cause):
    response = httpx.get(url + path)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/json")
    assert cause in response.json()["error"]


@pytest.mark.parametrize("path", ["run/find", "run/nothing", "call/v2/find"])
@pytest.mark.parametrize("body", ['{"data": ["heights"]}', "{"])
def test_a_malformed_call_gets_a_cause_too(url, path, body):
    headers = {"Content-Type": "application/json"}
    response = httpx.post(f"{url}/gradio_api/{path}", content=body, headers=headers)
    assert (response.status_code, "does not fit" in response.json()["error"]) == (400, True)


def test_nothing_is_uploaded_and_only_the_two_routes_are_open_to_other_sites(url):
    assert httpx.post(f"{url}/gradio_api/upload", files={"files": b"x"}).status_code == 404
    assert httpx.post(f"{url}/gradio_api/run/find", content=bytes(70_000)).status_code == 413
    other = {"Origin": "https://example.org"}
    assert httpx.get(f"{url}/sug?s=a", headers=other).headers["access-control-allow-origin"] == "*"
    assert "access-control-allow-origin" not in httpx.get(f"{url}/config", headers=other).headers


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "https://example.org"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "example.org"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_glossaries_are_for_the_user_alone(url, headers):
    found = httpx.get(f"{url}/words?sp=zzsec*", headers=headers).json()
    assert words(found) == ["zzsecret"] * (not headers)
    reply = httpx.post(f"{url}/gradio_api/run/define", json={"data": ["zzsecret"]}, headers=headers)
    assert bool(reply.json()["data"][0]["senses"]) == (not headers)
    schema = httpx.get(f"{url}/gradio_api/mcp/schema", headers=headers)
    assert schema.status_code == (403 if headers else 200)


def test_off_loopback_only_named_glossaries_are_shown(home, bundle, tmp_path):
    (tmp_path / "g.csv").write_text("term,definition\nzzsecret,a secret\n")
    for name in ("one", "two"):
        Glossaries(bundle).add(tmp_path / "g.csv", name)
    for named in ((), ("two",)):
        service = services.Service(bundle, "0.0.0.0", named)
        assert service.dictionary({"host": "localhost"}).glossaries == named


async def test_overload_is_refused_and_then_the_server_recovers(bundle, monkeypatch):
    service, release = services.Service(bundle, "127.0.0.1", ()), threading.Event()
    monkeypatch.setattr(services, "MAX_WAIT_SECONDS", 0.5)

    jobs = [
        asyncio.ensure_future(service.run({}, lambda _: release.wait(60)))
        for _ in range(services.MAX_WAITING + 1)
    ]
    for late_or_over_the_limit in jobs[:-3:-1]:
        with pytest.raises(services.BusyError):
            await late_or_over_the_limit
    release.set()
    assert (await asyncio.gather(*jobs, return_exceptions=True))[0] is True
    assert await service.run({}, lambda x: x.define("crane"))


def test_the_named_endpoints(url):
    client = Client(url, verbose=False, analytics_enabled=False)
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {
        "/find",
        "/compare",
        "/define",
    }
    assert words(client.predict("fear of heights", 1, api_name="/find")["results"]) == [
        "acrophobia"
    ]
    compared = client.predict("fear of heights", target="acrophobia", api_name="/compare")
    assert (len(compared["systems"]), compared["ranks"]["best"]) == (5, 1)
    assert client.predict("geese", api_name="/define")["senses"][0]["word"] == "goose"
    for arguments, cause in [(("a", 5000), "from 1 to 1000"), (("a" * 5001,), "too long")]:
        with pytest.raises(AppError, match=cause):
            client.predict(*arguments, api_name="/find")
    client.close()


async def test_the_mcp_tools(url):
    async with (
        streamable_http_client(f"{url}/gradio_api/mcp/") as streams,
        ClientSession(*streams[:2]) as session,
    ):
        await session.initialize()
        tools = {tool.name for tool in (await session.list_tools()).tools}
        result = await session.call_tool("find", {"text": "fear of heights"})
    assert tools == {"find", "compare", "define"}
    assert json.loads(result.content[0].text)["results"][0]["word"] == "acrophobia"


def test_a_port_in_use_says_what_to_do(run, refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused(run("--port", taken.getsockname()[1], program="revdict-demo"), "with --port")


def test_a_space_starts_from_its_own_folder(run, refused, bundle, tmp_path):
    space = tmp_path / "space"
    assert run("--write-space", space, "--data", bundle, program="revdict-demo").returncode == 0
    refused(run("--write-space", space, program="revdict-demo"), "not an empty folder")
    assert "*.onnx filter=lfs" in (space / ".gitattributes").read_text()
    assert "WordNet" in (space / "NOTICE").read_text()
    address = {"GRADIO_SERVER_NAME": "127.0.0.1", "GRADIO_SERVER_PORT": "0"}
    with serving(SCRIPTS / "python", "app.py", cwd=space, **address) as url:
        version = json.loads((bundle / "manifest.json").read_text())["version"]
        assert httpx.get(f"{url}/health").json()["bundle"] == version


@pytest.fixture
def visit(url):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    trouble = []

    def visit(query="", **device):
        page = browser.new_page(**device)
        page.on("request", lambda x: x.url.startswith((url, "data:", "blob:")) or trouble.append(x))
        for event in ("pageerror", "dialog"):
            page.on(event, lambda x: trouble.append(x))
        page.goto(f"{url}/{query}")
        return page

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield visit
        browser.close()
    assert trouble == []


def test_find_in_a_browser(visit):
    page = visit()
    expect(page.locator("#q input")).to_be_focused()
    page.keyboard.type("a tall wading bird")
    expect(page.locator(".reading")).to_contain_text('"a tall wading bird"')
    first = page.locator(".hit b").first.inner_text()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".entry h2")).to_contain_text(first)
    page.get_by_role("button", name="Not this").click()
    expect(page.locator(".reading")).to_contain_text(f"not {first}")
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("Letters").fill("5")
    expect(page).to_have_url(re.compile(f"length=5&unlike={first}"))
    expect(page.locator(".reading")).to_contain_text("length 5")

    again = visit(page.url.split("/")[-1])
    expect(again.locator(".hit b")).to_have_text(page.locator(".hit b").all_inner_texts())
    again.get_by_role("button", name=f"undo {first}").click()
    again.locator("[data-word=crane]").click()
    again.locator(".entry").get_by_role("button", name="wading bird").click()
    expect(again.locator(".entry h2")).to_contain_text("wading bird")


def test_compare_and_why_senses_on_a_phone(visit):
    page = visit(viewport={"width": 375, "height": 700}, color_scheme="dark")
    page.get_by_role("tab", name="Compare").click()
    page.get_by_role("button", name="party").click()
    expect(page.locator(".standing")).to_have_count(5)
    expect(page.locator("[data-system=best] .standing")).to_have_text("party: rank 1")
    sense = page.locator("[data-system=sense]")
    before = sense.inner_text()
    page.get_by_label("transformer").click()
    expect(sense).not_to_have_text(before, use_inner_text=True)
    expect(sense).to_contain_text("n.01")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("tab", name="Why senses").click()
    page.locator("#word input").fill("bass")
    expect(page.locator(".plot svg")).to_contain_text("bass (word)")
    expect(page.locator(".plot ul")).to_contain_text("biasing words: bass")
    expect(page.locator(".scrolls")).to_contain_text(".706 / .872")


def test_markup_in_a_link_or_a_definition_stays_text(visit):
    page = visit("?" + str(httpx.QueryParams(q=f"zzsec*:{HOSTILE}", tab="<b>", encoder="<b>")))
    expect(page.locator(".reading")).to_contain_text(HOSTILE)
    page.locator(".hit").click()
    expect(page.locator(".entry")).to_contain_text(HOSTILE)
    expect(page.locator(".ours :is(img, strong)")).to_have_count(0)
