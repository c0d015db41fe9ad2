import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from karty.core.errors import InputError
from karty.web.http import server
from tests.web.serving import PATIENCE, Site


def test_it_listens_on_loopback_and_refuses_a_port_in_use(process, tmp_path):
    assert process.url == f"http://127.0.0.1:{process.port}/"
    command = ["serve", "--port", str(process.port), "--database", str(tmp_path / "second")]
    second = subprocess.run([sys.executable, "-m", "karty", *command], capture_output=True)
    assert second.returncode == 2
    assert f"Port {process.port} is in use" in second.stderr.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_it_with_pages_open(process):
    site = Site(process.url)
    with site.cleanup:
        site.host()
        process.process.send_signal(signal.SIGINT)
        assert process.process.wait(PATIENCE) == 130


def test_small_writes_are_not_held_back():
    with server.listen("127.0.0.1", 0) as listener, socket.socket() as client:
        client.connect(listener.getsockname())
        with listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_an_empty_host_is_not_taken_for_every_address(monkeypatch):
    monkeypatch.delattr(socket, "create_server")
    with pytest.raises(InputError, match="it is empty"):
        server.listen("", 0)


def test_the_address_that_friends_can_use_is_printed_first(monkeypatch):
    def interface(*addresses):
        return [SimpleNamespace(family=socket.AF_INET, address=each) for each in addresses]

    interfaces = {"lo": interface("127.0.0.1"), "wifi": interface("169.254.1.1", "192.168.1.7")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: interfaces)
    assert server.addresses("0.0.0.0", 80) == ["http://192.168.1.7:80/", "http://127.0.0.1:80/"]
    assert server.addresses("::1", 80) == ["http://[::1]:80/"]


def test_the_default_database_is_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(server.platformdirs, "user_data_path", lambda name, **_: tmp_path / name)
    assert server.default_database() == tmp_path / "karty" / "tables.sqlite"
    assert (tmp_path / "karty").is_dir()
