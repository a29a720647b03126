# need PACKAGE...: install whichever of these Debian packages are missing.
need() {
    if dpkg -s "$@" >/dev/null 2>&1; then
        return
    fi
    local as_root
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}
