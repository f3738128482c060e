"""MariaDB, Redis and instances of the built jar, on loopback, for as long as a `with Rig()` block lasts."""

import contextlib
import getpass
import http.client
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, Callable, Iterator

HOST = "127.0.0.1"
JAR = Path(__file__).resolve().parent.parent / "target/holdfast.jar"
ADMIN_KEY, STOREFRONT_KEY = secrets.token_hex(16), secrets.token_hex(16)


def unused_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def program(name: str) -> str:
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    return path or sys.exit(f"{name} is missing. On Debian: apt-get install mariadb-server redis-server wrk")


def until(condition: Callable[[], bool], what: str) -> None:
    for _ in range(2_400):
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            if condition():
                return
        time.sleep(0.05)
    sys.exit(f"Gave up waiting for {what}")


class Instance:
    def __init__(self, process: subprocess.Popen, port: int, schema: str):
        self.process, self.port, self.schema = process, port, schema

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(HOST, self.port, timeout=120)

    def is_ready(self) -> bool:
        with contextlib.closing(self.connect()) as link:
            link.request("GET", "/actuator/health/readiness")
            return link.getresponse().status == 200

    def call(self, method: str, path: str, body: Any = None, link: http.client.HTTPConnection | None = None) -> Any:
        link = link or self.connect()
        headers = {"Authorization": f"Bearer {ADMIN_KEY}", "Content-Type": "application/json",
                   "Idempotency-Key": secrets.token_hex(8)}
        link.request(method, "/api/v1" + path, None if body is None else json.dumps(body).encode(), headers)
        answer = link.getresponse()
        text = answer.read()
        if answer.status >= 300:
            sys.exit(f"{method} {path}: {answer.status} {text!r}")
        return json.loads(text) if text else None

    def pause(self) -> None:
        """So that its scheduled jobs and its compiler take nothing from the instance that is being measured."""
        self.process.send_signal(signal.SIGSTOP)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self.process.send_signal(signal.SIGCONT)
        until(self.is_ready, "an instance")
        yield
        time.sleep(0.3)  # for the requests that were still on their way
        self.pause()


class Rig(contextlib.ExitStack):
    def __enter__(self) -> "Rig":
        self.folder = self.enter_context(tempfile.TemporaryDirectory())
        self.own_files = ["--no-defaults", f"--datadir={self.folder}/mariadb", f"--user={getpass.getuser()}"]
        subprocess.run([program("mariadb-install-db"), *self.own_files, "--auth-root-authentication-method=normal"],
                       check=True, capture_output=True)
        self.database_port = unused_port()
        self.start_database(self.database_port)
        self.redis_ports: dict[str, int] = {}
        return self

    def spawn(self, command: list[str], env: dict[str, str] | None = None) -> subprocess.Popen:
        log = self.enter_context(open(f"{self.folder}/log", "a"))
        process = subprocess.Popen(command, env=env, cwd=self.folder, stdout=log, stderr=log)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def start_database(self, port: int) -> None:
        """Every commit is synced, as InnoDB does by default."""
        self.database = self.spawn([
            program("mariadbd"), *self.own_files, f"--bind-address={HOST}", f"--port={port}",
            f"--socket={self.folder}/socket", "--max-connections=500",
            "--innodb-buffer-pool-size=4G", "--innodb-log-file-size=1G"])
        until(lambda: self.sql("select 1") == "1", "MariaDB")

    def redis_for(self, schema: str) -> int:
        """One for each shop, or an instance that is paused while it holds a lock would stall another shop."""
        if schema not in self.redis_ports:
            self.redis_ports[schema] = unused_port()
            self.spawn([program("redis-server"), "--bind", HOST, "--port", str(self.redis_ports[schema]), "--save", ""])
        return self.redis_ports[schema]

    def sql(self, statements: str, schema: str = "mysql") -> str:
        client = [program("mariadb"), "--no-defaults", "--user=root", f"--socket={self.folder}/socket", "-N", schema]
        return subprocess.run(client, input=statements, check=True, capture_output=True, text=True).stdout.strip()

    def start_instance(self, schema: str, **settings: str) -> Instance:
        self.sql(f"create database if not exists {schema}")
        port = unused_port()
        env = {"SERVER_ADDRESS": HOST, "SERVER_PORT": str(port), "SPRING_DATASOURCE_USERNAME": "root",
               "SPRING_DATASOURCE_URL": f"jdbc:mariadb://{HOST}:{self.database_port}/{schema}",
               "HOLDFAST_REDIS_URL": f"redis://{HOST}:{self.redis_for(schema)}",
               "HOLDFAST_ADMIN_KEYS": ADMIN_KEY, "HOLDFAST_STOREFRONT_KEYS": STOREFRONT_KEY,
               # One run's timeouts and reconciliation must not land in another's measurement.
               "HOLDFAST_PAYMENT_TIMEOUT": "14d", "HOLDFAST_RECONCILE_EVERY": "1d", **settings}
        instance = Instance(self.spawn([program("java"), "-Xmx512m", "-jar", str(JAR)], env), port, schema)
        until(instance.is_ready, "an instance")
        return instance

    def add_products(self, schema: str, count: int, stock: int) -> None:
        """Products 1 to `count` at a price of 100, by SQL because that takes a second."""
        self.sql(f"""
            insert into products (id, sku, sku_key, name, price, description, discontinued, search_text, version)
            select seq, concat('SKU-', seq), concat('sku-', seq), concat('Product ', seq), 100, repeat('Words. ', 40),
                false, concat('sku-', seq, ' product ', seq), 0 from seq_1_to_{count};
            insert into inventory (product_id, location, available, reserved, committed, shortfall, version)
            select id, 'main', {stock}, 0, 0, 0, 1 from products;
            insert into ledger (id, recorded_at, product_id, location, stock_version, type, quantity, actor)
            select unhex(concat(lpad(hex(unix_timestamp() * 1000), 12, '0'), lpad(hex(id), 20, '0'))),
                utc_timestamp(), id, 'main', 1, 'RECEIPT', {stock}, 'bench' from products""", schema)

    def move_database_away(self, seconds: float) -> None:
        """Restarts it on another port, behind a relay on the old one that delays whatever a client sends."""
        self.database.terminate()
        self.database.wait()
        real_port = unused_port()
        self.start_database(real_port)
        listener = self.enter_context(socket.create_server((HOST, self.database_port)))

        def relay(source: socket.socket, target: socket.socket, delay: float) -> None:
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with contextlib.suppress(OSError), target:
                while data := source.recv(1 << 20):
                    time.sleep(delay)
                    target.sendall(data)

        def accept() -> None:
            with contextlib.suppress(OSError):
                while True:
                    near, far = listener.accept()[0], socket.create_connection((HOST, real_port))
                    for way in ((near, far, seconds), (far, near, 0)):
                        threading.Thread(target=relay, args=way, daemon=True).start()

        threading.Thread(target=accept, daemon=True).start()
