# One image for every service: the command chooses which one runs.
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY shared shared
COPY services services
COPY cli cli
RUN python -m venv /opt/minutary \
    && /opt/minutary/bin/pip install --no-cache-dir --constraint constraints.txt ".[kafka]"

FROM python:3.11-slim-bookworm
# LibreOffice makes PDFs and reads .doc, .rtf and .odt; tini reaps the processes that it leaves.
# OpenSSL's engine checks GOST signatures.
# Debian withdraws a package's version with each security update, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        fonts-liberation libengine-gost-openssl libreoffice-math libreoffice-writer openssl tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /tmp --no-create-home minutary \
    && install --directory --owner minutary --group minutary --mode 750 \
        /var/lib/minutary /var/lib/minutary/files /var/lib/minutary/keys
COPY --from=build /opt/minutary /opt/minutary
ENV PATH=/opt/minutary/bin:$PATH \
    MINUTARY_HOST=0.0.0.0 \
    MINUTARY_PORT=8080
WORKDIR /var/lib/minutary
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["tini", "--", "minutary"]
CMD ["--help"]
