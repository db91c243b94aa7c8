"""A real PostgreSQL, PgBouncer and Spark, private to this process and on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

PASSWORD = "s3cret-word"
POOL_SIZE = 3
# Neither PostgreSQL nor PgBouncer will run as root.
_USER = "postgres" if os.geteuid() == 0 else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def postgres_server():
    """Its URL. From version 15, text there sorts by English rules, not by bytes."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: int(path.parent.name))
    programs = Path(os.environ.get("BASKETSQL_POSTGRES") or debian[-1])
    usage = subprocess.run([programs / "initdb", "--help"], capture_output=True, text=True, check=True).stdout
    english = ["--locale-provider=icu", "--icu-locale=en"] if "--icu-locale" in usage else []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        if _USER:
            shutil.chown(folder, _USER)

        def run(program, *arguments):
            subprocess.run(
                [programs / program, "-D", "data", *arguments],
                cwd=folder,
                user=_USER,
                check=True,
                capture_output=True,
            )

        port = free_port()
        run(
            "initdb",
            "-U",
            "owner",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--locale=C",
            *english,
            "--no-sync",
        )
        settings = f"-p {port} -h 127.0.0.1 -k '' -c fsync=off -c shared_buffers=512MB"
        run("pg_ctl", "-o", settings, "-l", "log", "start")
        try:
            yield f"postgresql://owner:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def pgbouncer(url):
    """The start of its URL. Its databases, `transaction` and `session`, are named for how it pools them."""
    port, server = free_port(), f"host=127.0.0.1 port={urlsplit(url).port} dbname=postgres"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "users").write_text(f'"owner" "{PASSWORD}"')
        Path(folder, "pool.ini").write_text(
            f"[databases]\ntransaction = {server} pool_mode=transaction\nsession = {server} pool_mode=session\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = users\ndefault_pool_size = {POOL_SIZE}\n"
            # So that no client is given the same session twice by luck.
            "server_round_robin = 1\n"
        )
        if _USER:
            shutil.chown(folder, _USER)
        program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
        with subprocess.Popen([program, "--quiet", "pool.ini"], cwd=folder, user=_USER) as pooler:
            try:
                while not _listens(port):
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield f"postgresql://owner:{PASSWORD}@127.0.0.1:{port}"
            finally:
                pooler.kill()


@contextmanager
def spark_session(master="local[2]", **settings):
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        builder = SparkSession.builder.master(master).config(
            map={
                "spark.driver.host": "127.0.0.1",
                "spark.ui.enabled": "false",
                "spark.ui.showConsoleProgress": "false",
                "spark.log.level": "OFF",
                "spark.sql.shuffle.partitions": "2",
                "spark.sql.warehouse.dir": folder,
                **settings,
            }
        )
        with builder.getOrCreate() as session:
            yield session
