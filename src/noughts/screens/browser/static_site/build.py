"""Writing the site's folder. It runs under Pyodide, as only that can compile for Pyodide.

Every file but the few at the top is in a folder that is named after their contents. So a page can
never be given a file of another version.
"""

import gzip
import io
import json
import marshal
import re
import shutil
import sys
import zipfile
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from tempfile import mkdtemp
from warnings import catch_warnings

from noughts.screens.browser.page import ICON, STATIC
from noughts.screens.browser.static_site.carrier import Carrier

PACKAGE, OWN_STATIC = Path(__file__).parents[3], Path(__file__).with_name("static")
RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
# Play imports some of these only when they are needed, so the build imports them all to be sure.
FOR_PLAY = (
    r"noughts/(coach|engine|games|play|rules|screens/browser/page)/|sgfmill/sgf_grammar|encodings/"
)
FOR_CHECKING = r"noughts/(bots|marker|screens/browser/static_site)/"
# What cannot work without a network or a terminal, or is of no use to a game.
NEVER = (
    r"(email|http|xml|xmlrpc|wsgiref|multiprocessing|_pyrepl|dbm)/|encodings/(cp[0478]|mac)"
    r"|(pydoc|pickletools|tarfile|imaplib|mailbox|smtplib|ftplib|poplib|plistlib|_pydatetime)\.py"
)
POLICY = (
    "default-src 'none'; script-src 'self' blob: data: 'wasm-unsafe-eval' '{frame}' '{rescue}';"
    " style-src 'self'; img-src 'self'; manifest-src 'self'; connect-src 'self' blob:;"
    " worker-src 'self' data:; base-uri 'none'; form-action 'none'"
)
OUTSIDE_THE_FOLDER = "service-worker", "frame", "rescue"
LICENCES = Path(__file__).with_name("licences")
# An older IIS serves no .wasm unless it is told the type.
FOR_IIS = """<configuration><system.webServer><staticContent>
<remove fileExtension=".wasm"/><mimeMap fileExtension=".wasm" mimeType="application/wasm"/>
</staticContent></system.webServer></configuration>
"""
MANIFEST = {
    "name": "Noughts",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#f2f1ed",
}


def build(runtime: Path, libraries: Path, starter: Path, target: Path) -> None:
    """Write the site from Pyodide's folder, the one that holds sgfmill, and a `starter`."""
    sys.path.append(str(libraries))
    first = _first_messages()
    files = _files(runtime, libraries, target.parent)
    scripts = {name: files.pop(f"site/static/{name}.js").decode() for name in OUTSIDE_THE_FOLDER}
    hashes = {name: _hash(files[name]) for name in sorted(files)}
    data = {"first": first, "starter": starter.read_text("utf-8"), "frame": scripts["frame"]}
    page = _page(data | {"hashes": hashes, "version": "VERSION"}, scripts)
    version = sha256(f"{page}{scripts['service-worker']}".encode()).hexdigest()[:12]
    files["index.html"] = page.replace("VERSION", version).encode()
    hashes["index.html"] = _hash(files["index.html"])

    shutil.rmtree(target, ignore_errors=True)
    for name, content in files.items():
        (path := target / version / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    icons = [{"src": f"{version}/site/static/icon.png", "sizes": "512x512", "type": "image/png"}]
    service_worker = scripts["service-worker"].replace('"VERSION"', json.dumps(version))
    for name, text in {
        "index.html": files["index.html"].decode(),
        "service-worker.js": service_worker.replace('{ FILE: "HASH" }', json.dumps(hashes)),
        "manifest.json": json.dumps(MANIFEST | {"icons": icons}),
        "licences.txt": "\n\n".join(path.read_text("utf-8") for path in sorted(LICENCES.iterdir())),
        "web.config": FOR_IIS,
        ".nojekyll": "",
    }.items():
        (target / name).write_text(text, "utf-8")


def _files(runtime: Path, libraries: Path, made: Path) -> dict[str, bytes]:
    """Gather the files, some of which build.mjs has `made`. Each has an ending that hosts know."""
    files = {
        f"runtime/{name.replace('.mjs', '.js')}": (runtime / name).read_bytes() for name in RUNTIME
    }
    files |= dict(_python(runtime / "python_stdlib.zip", libraries))
    for folder, place in (STATIC, "page/static"), (OWN_STATIC, "site/static"):
        wanted = (file for file in folder.iterdir() if file.suffix in (".js", ".css"))
        files |= {f"{place}/{file.name}": file.read_bytes() for file in wanted}
    for unused in "page/static/main.js", "page/static/socket.js", "page/static/outage.js":
        del files[unused]
    files["page/static/icon.svg"] = ICON.read_bytes()
    files["site/static/icon.png"] = (made / "icon.png").read_bytes()
    return files


def _hash(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def _first_messages() -> object:
    """Return what a newcomer is sent, so that the page can draw it before Python has arrived."""
    carrier = Carrier(f"{mkdtemp()}/games.sqlite3", lambda: False)
    carrier.open("/")
    return json.loads(carrier.take_messages())


def _page(data: dict[str, object], scripts: dict[str, str]) -> str:
    """Turn the server's page into the site's, which has the checker and some `data` of its own."""
    page = (STATIC / "index.html").read_text("utf-8")
    page = page.replace("/static/main.js", "VERSION/site/static/site.js")
    page = page.replace('"/static/', '"VERSION/page/static/').replace('href="/', 'href="#/')
    policy = POLICY.format(**{name: _hash(script.encode()) for name, script in scripts.items()})
    head = f"""<meta http-equiv="Content-Security-Policy" content="{policy}">
<script>{scripts["rescue"]}</script>
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="VERSION/site/static/icon.png">
<link rel="stylesheet" href="VERSION/site/static/check.css">
"""
    as_text = json.dumps(data).replace("<", r"\u003c")
    tail = f'<script type="application/json" id="built-in">{as_text}</script>\n'
    checking = (OWN_STATIC / "check.html").read_text("utf-8")
    return page.replace("<title>", f"{head}<title>").replace("</main>", f"{checking}{tail}</main>")


def _python(standard_library: Path, libraries: Path) -> Iterator[tuple[str, bytes]]:
    """Yield two archives: what play needs, compiled for a quick start, and what a check adds."""
    with zipfile.ZipFile(standard_library) as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    for package in PACKAGE, libraries / "sgfmill":
        sources |= {
            str(file.relative_to(package.parent)): file.read_bytes()
            for file in package.rglob("*.py")
        }
    sources = {name: source for name, source in sources.items() if not re.match(NEVER, name)}
    for name in sources:
        if re.match(FOR_PLAY, name) and not name.startswith("encodings/"):
            import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    loaded = {name.replace(".", "/") for name in sys.modules} - {__name__.replace(".", "/")}
    for_play = {
        name for name in sources if name.removesuffix(".py").removesuffix("/__init__") in loaded
    }
    play = {f"{name}c": _compiled(sources[name], name) for name in for_play}
    play |= {name: sources[name] for name in sources.keys() - for_play if re.match(FOR_PLAY, name)}
    rest = sources.keys() - for_play - play.keys()
    is_wanted = re.compile(f"{FOR_CHECKING}|(?!noughts/|sgfmill/)").match
    yield "play.bin", _packed(play)
    yield "check.bin", _packed({name: sources[name] for name in rest if is_wanted(name)})


def _compiled(source: bytes, name: str) -> bytes:
    """Return a .pyc that has no docstrings, and is not checked against any source."""
    with catch_warnings(action="ignore"):  # of an escape in one of sgfmill's docstrings
        code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def _packed(files: dict[str, bytes]) -> bytes:
    """Return a zip that is compressed as a whole, which is a quarter smaller than file by file.

    It has no dates, so that the same files give the same bytes.
    """
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return gzip.compress(packed.getvalue(), mtime=0)
