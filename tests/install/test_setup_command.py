"""`zhangfa setup` against fakes of the systems' tools."""

import os
from datetime import timedelta

import pytest
from cryptography import x509

from tests.install.machines import linux, read
from zhangfa.install import certificate


def test_set_up_trusts_and_registers_and_undo_leaves_only_the_users_data(machine):
    assert machine.set_up("--port", "9000", answer="y\n").exit_code == 0
    assert len(machine.trusted) == 1
    [manifest] = machine.manifests()
    assert "https://localhost:9000/taskpane.html" in manifest
    machine.trusted.add("SOMEONE ELSE'S")
    (machine.data / "roles.json").write_text("{}")

    for _ in range(2):
        assert machine.set_up("--undo").exit_code == 0
        assert machine.trusted == {"SOMEONE ELSE'S"}
        assert [path.name for path in machine.home.rglob("*") if path.is_file()] == ["roles.json"]
        assert not machine.registry


@pytest.mark.parametrize(("options", "answer"), [((), "n\n"), ((), ""), (("--no-trust",), None)])
def test_nothing_is_trusted_without_a_yes(machine, options, answer):
    machine.set_up(*options, answer=answer)
    assert not machine.trusted
    assert machine.set_up("--undo").exit_code == 0


def test_a_second_run_keeps_the_certificate(machine):
    machine.set_up("--trust")
    first = set(machine.trusted)
    machine.set_up("--trust")
    assert machine.trusted == first
    assert len(machine.manifests()) == 1


def test_a_certificate_near_its_end_is_replaced_in_the_store(machine, monkeypatch):
    with monkeypatch.context() as short:
        short.setattr(certificate, "_LIFE", timedelta(days=10))
        machine.set_up("--trust")
    [old] = machine.trusted
    machine.set_up("--trust")
    [new] = machine.trusted
    assert new != old


def test_a_cancelled_undo_drops_the_key_and_can_be_repeated(machine):
    machine.set_up("--trust")
    machine.cancelled = {"-delstore", "delete-certificate"}
    result = machine.set_up("--undo")
    assert (result.exit_code, "cancelled by the user" in result.output) == (2, True)
    assert not (machine.folder / "localhost.key").exists()
    machine.cancelled = set()
    machine.set_up("--undo")
    assert not machine.trusted


@linux
def test_linux_is_told_what_to_do(machine):
    result = machine.set_up("--trust")
    assert "Upload My Add-in" in result.output
    assert str(machine.folder / "manifest.xml") in result.output
    assert machine.commands == []


@linux
def test_the_certificate_is_good_for_localhost_alone(machine):
    machine.set_up()
    made = read(machine.folder / "localhost.crt")
    extension = made.extensions.get_extension_for_class
    names = {str(name.value) for name in extension(x509.SubjectAlternativeName).value}
    assert names == {"localhost", "127.0.0.1", "::1"}
    assert extension(x509.BasicConstraints).critical
    assert not extension(x509.BasicConstraints).value.ca
    assert list(extension(x509.ExtendedKeyUsage).value) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=825)
    [key] = (path for path in machine.folder.iterdir() if b"PRIVATE KEY" in path.read_bytes())
    assert os.name == "nt" or key.stat().st_mode & 0o777 == 0o600


@linux
def test_a_folder_that_cannot_be_made_gets_a_message(machine):
    machine.data.mkdir()
    machine.folder.write_text("a file in the way")
    result = machine.set_up()
    assert (result.exit_code, "The set-up failed" in result.output) == (2, True)
