"""Finds or installs Java, and fetches Kafka's jars with Maven, since no system packages them."""

import os
import re
import shutil
import ssl
import warnings
from functools import cache
from pathlib import Path

from minutary.locales.messages import message
from minutary_cli.local.cache import cache_dir, from_conda_forge, install_once, run_program
from minutary_cli.local.errors import CannotStart

KAFKA_VERSION = "4.4.0"
_OLDEST_JAVA = 17
_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>minutary</groupId><artifactId>local-kafka</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId>
      <version>{KAFKA_VERSION}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version>
    </dependency>
  </dependencies>
</project>
"""


@cache
def java_home() -> Path:
    chosen = os.environ.get("JAVA_HOME")
    for java in (chosen and f"{chosen}/bin/java", shutil.which("java")):
        if java and (home := _home_if_recent(java)):
            return home
    if home := _home_if_recent(str(from_conda_forge("openjdk=21") / "java")):
        return home
    raise CannotStart(
        message(
            "local.no_java",
            "Kafka needs Java {version} or newer, and none runs on this machine.",
            version=_OLDEST_JAVA,
        )
    )


def kafka_jars() -> Path:
    folder = cache_dir() / f"kafka-{KAFKA_VERSION}"
    return install_once(folder, f"Apache Kafka {KAFKA_VERSION}", _fetch_jars) / "lib"


def _home_if_recent(java: str) -> Path | None:
    try:
        report = run_program("java -version", [java, "-XshowSettings:properties", "-version"])
    except CannotStart:
        return None
    version = re.search(r"java\.specification\.version = (\d+)", report)
    home = re.search(r"java\.home = (.+)", report)
    return Path(home[1]) if home and version and int(version[1]) >= _OLDEST_JAVA else None


def _fetch_jars(folder: Path) -> None:
    (folder / "pom.xml").write_text(_POM)
    run_maven("Kafka", folder, "-DincludeScope=runtime", "-DoutputDirectory=lib", _COPY_JARS)


def run_maven(what: str, folder: Path, *arguments: str) -> None:
    """Fetches `what` into `folder`, and keeps none of Maven's own downloads."""
    maven = shutil.which("mvn") or from_conda_forge("maven=3") / "mvn"
    options = ["--batch-mode", "--quiet", "--strict-checksums", "-Dmaven.repo.local=downloads"]
    if java_home().is_relative_to(cache_dir().resolve()):
        options += _trust_store_options(folder / "authorities.p12")
    run_program(
        message("local.step.maven", "Fetching {program} with Maven", program=what),
        [maven, *options, *arguments],
        cwd=folder,
        env=os.environ | {"JAVA_HOME": str(java_home())},
    )
    shutil.rmtree(folder / "downloads")


def _trust_store_options(store: Path) -> list[str]:
    """Makes a Java that we installed trust Python's authorities, such as a company proxy's."""
    from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12
    from cryptography.x509 import load_der_x509_certificate

    trusted = ssl.create_default_context().get_ca_certs(binary_form=True)
    if not trusted:
        return []
    with warnings.catch_warnings(action="ignore"):  # Some old roots have a serial number of 0.
        roots = [pkcs12.PKCS12Certificate(load_der_x509_certificate(der), None) for der in trusted]
    store.write_bytes(pkcs12.serialize_java_truststore(roots, NoEncryption()))
    return [f"-Djavax.net.ssl.trustStore={store}"]
