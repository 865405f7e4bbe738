"""A link through a real nginx on the loopback address, with TLS and under a path of its own."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import aiohttp
import pytest

from sequelae.campaign import Invitations, Talk
from sequelae.hosting.processes import ProcessPool
from tests.links.table import SECRET, eventually, opened

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        location /neon/ {{
            proxy_pass {table}/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}
"""
NEW_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)


@contextmanager
def nginx(folder, table_url):
    """Run nginx in front of the table, and yield its port."""
    subprocess.run(NEW_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, table=table_url))
    with subprocess.Popen([NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            yield port
        finally:
            proxy.terminate()


@pytest.mark.skipif(NGINX is None, reason="nginx is not installed")
async def test_a_player_joins_through_a_reverse_proxy(street, tmp_path, monkeypatch):
    monkeypatch.setattr(ProcessPool, "prepare", lambda pool: None)
    async with opened(street) as table:
        with nginx(tmp_path, table.url) as port:
            await eventually((tmp_path / "nginx.pid").exists)
            origin = f"https://127.0.0.1:{port}"
            url = f"{origin}/neon"
            trusted = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            for path in (f"#{SECRET}", "page/page.js", "terminal/css/xterm.css"):
                response = await table.client.get(f"{url}/{path}", ssl=trusted)
                assert response.status == 200
                assert await response.read()
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await table.join(url=url, origin=origin, ssl=trusted)

            monkeypatch.setattr(Invitations, "public_url", lambda invitations: url)
            page = await table.seat(url=url, origin=origin, ssl=trusted, headers={"X-Forwarded-For": "192.0.2.1"})
            await page.send("talk", "Through the proxy")
            await eventually(lambda: Talk(street).messages(1))
            assert Talk(street).messages(1)[0].text == "Through the proxy"
            assert table.log == ["ana has joined from 127.0.0.1."]
            table.stop.set()
            assert await page.goodbye() == "The GM has closed the table."
    requests = (tmp_path / "access.log").read_text()
    assert "/neon/ws" in requests
    assert SECRET not in requests
