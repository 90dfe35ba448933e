"""A plain static host for the built site, at a path that is not the root."""

import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import copytree, rmtree
from tempfile import mkdtemp
from threading import Thread

from tests.conftest import ROOT, eventually

BUILT = ROOT / "build" / "site"


class Host:
    """`asked` lists every path that has been requested."""

    def __init__(self):
        self._root, self.asked = Path(mkdtemp()), []
        self.folder = copytree(BUILT, self._root / "school" / "games")
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                host.asked.append(self.path)

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=self._root))
        self._server.handle_error = lambda *_: None  # a browser may hang up at any time
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}/school/games/index.html#"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
        rmtree(self._root, ignore_errors=True)


@contextmanager
def nginx(folder, scratch):
    """Serve a folder with Debian's nginx and its own list of types."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (scratch / "nginx.conf").write_text(f"""daemon off; master_process off; events {{}}
        pid {scratch}/pid;
        http {{
            include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
            {" ".join(f"{kind}_temp_path {scratch};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port}; root {folder}; }}
        }}""")
    command = ["/usr/sbin/nginx", "-e", "stderr", "-c", scratch / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            assert eventually((scratch / "pid").exists)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()
