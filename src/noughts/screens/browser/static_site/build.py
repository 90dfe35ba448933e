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
from collections.abc import Iterable, Iterator
from contextlib import suppress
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
FOR_PLAY = r"noughts/(coach|engine|games|play|rules|screens/browser/page)/|sgfmill/sgf_grammar"
FOR_CHECKING = r"noughts/(bots|common|marker|screens/browser/static_site)/|yaml/"
HOST = "noughts/bots/inside/"
ACTS_ON_IMPORT = "antigravity", "this"
# The editor, and a browser's own editing and translation, all write styles into the page.
POLICY = (
    "default-src 'none'; script-src 'self' blob: data: 'wasm-unsafe-eval' '{frame}' '{rescue}';"
    " style-src 'self' 'unsafe-inline'; img-src 'self'; manifest-src 'self';"
    " connect-src 'self' blob:; worker-src 'self' data:; base-uri 'none'; form-action 'none'"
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
    """Write the site from Pyodide's folder, the one with the `libraries`, and a `starter`."""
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
    licences = [*sorted(LICENCES.iterdir()), target.parent / "editor.txt"]
    icons = [{"src": f"{version}/site/static/icon.png", "sizes": "512x512", "type": "image/png"}]
    service_worker = scripts["service-worker"].replace('"VERSION"', json.dumps(version))
    for name, text in {
        "index.html": files["index.html"].decode(),
        "service-worker.js": service_worker.replace('{ FILE: "HASH" }', json.dumps(hashes)),
        "manifest.json": json.dumps(MANIFEST | {"icons": icons}),
        "licences.txt": "\n\n".join(path.read_text("utf-8") for path in licences),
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
    files["site/static/editor.js"] = (made / "editor.js").read_bytes()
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
<link rel="stylesheet" href="VERSION/site/static/site.css">
"""
    as_text = json.dumps(data).replace("<", r"\u003c")
    tail = f'<script type="application/json" id="built-in">{as_text}</script>\n'
    checking = "".join(
        (OWN_STATIC / name).read_text("utf-8") for name in ("check.html", "class.html")
    )
    return page.replace("<title>", f"{head}<title>").replace("</main>", f"{checking}{tail}</main>")


def _python(standard_library: Path, libraries: Path) -> Iterator[tuple[str, bytes]]:
    """Yield three archives: what play needs, what the marker adds, and all that a frame may have.

    What is needed for a start is compiled. A frame has Python's own library and the host alone.
    The marker borrows that library.
    """
    with zipfile.ZipFile(standard_library) as archive:
        library = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    sources = library | {
        str(file.relative_to(package.parent)): file.read_bytes()
        for package in (PACKAGE, libraries / "sgfmill", libraries / "yaml")
        for file in package.rglob("*.py")
    }

    def loaded_with(pattern: str) -> set[str]:
        for name in filter(re.compile(pattern).match, sources):
            import_module(_module(name))
        return {name for name in sources if _module(name) in sys.modules.keys() - {__name__}}

    def archive_of(compiled: set[str], others: Iterable[str] = ()) -> dict[str, bytes]:
        files = {f"{name}c": _compiled(sources[name], name) for name in compiled}
        return files | {name: sources[name] for name in others if name not in compiled}

    for_play = loaded_with(FOR_PLAY)
    encodings = filter(re.compile("encodings/(?!cp[0478]|mac)").match, library)
    yield "play.bin", _packed(archive_of(for_play, encodings))
    for_checking = loaded_with(f"{HOST}|noughts/screens/browser/static_site/(checker|classroom)")
    marker = {name for name in sources.keys() - for_play if re.match(FOR_CHECKING, name)}
    yield "check.bin", _packed(archive_of(marker & for_checking, marker))
    host = {name for name in for_checking if name in library or name.startswith(HOST)}
    files = archive_of(host, filter(_can_be_imported, library))
    files = {name.replace(HOST, "noughts_host/"): files[name] for name in files}
    yield "frame.bin", _packed(files, zipfile.ZIP_DEFLATED)  # as each frame is given a copy


def _module(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _can_be_imported(name: str) -> bool:
    """Tell whether a file's package works in a browser."""
    if (package := _module(name).partition(".")[0]) in ACTS_ON_IMPORT:
        return package == "this"
    with suppress(ImportError), catch_warnings(action="ignore"):
        return bool(import_module(package))
    return False


def _compiled(source: bytes, name: str) -> bytes:
    """Return a .pyc that has no docstrings, and is not checked against any source."""
    with catch_warnings(action="ignore"):  # of an escape in one of sgfmill's docstrings
        code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def _packed(files: dict[str, bytes], each_file: int = zipfile.ZIP_STORED) -> bytes:
    """Return a zip that is compressed as a whole, which is a quarter smaller than file by file.

    It has no dates, so that the same files give the same bytes.
    """
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], each_file)
    return gzip.compress(packed.getvalue(), mtime=0)
