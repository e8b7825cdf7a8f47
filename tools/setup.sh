# Installs what ./dev needs. Sourced by it.

packages_for() {
  case $1 in
    build)
      echo g++ cmake ninja-build git libcli11-dev libfmt-dev nlohmann-json3-dev libzstd-dev libxxhash-dev \
        libstb-dev libgtest-dev libgmock-dev librapidcheck-dev libvulkan-dev libxcb1-dev fonts-dejavu-core procps
      boost_package
      if [[ ${CXX:-} = clang++* ]]; then echo "${CXX/++/}"; fi
      command -v node >/dev/null || echo nodejs
      command -v npm >/dev/null || echo npm
      browser_package
      ;;
    package) echo dpkg-dev file ;;
    bench) echo time ;;
    fuzz) echo clang libclang-rt-dev zstd ;;
    test)
      # The live probe's WebGL half is tested in Firefox too, which needs an X server and Mesa for it.
      echo xvfb xauth libgl1 libegl1 libgl1-mesa-dri
      [ -n "${FRAMESCOPE_FIREFOX:-}" ] || echo firefox-esr
      # The installed completion scripts are run by their shells.
      echo zsh fish
      # For `bridge` and `isa`.
      echo gfxreconstruct renderdoc vulkan-validationlayers mesa-vulkan-drivers iproute2
      ;;
    windows) echo wine wine64 googletest g++-mingw-w64-x86-64-posix ;;
    lint) echo clang-format clang-tidy ;;
  esac
}

boost_package() {
  # Debian's releases of Boost conflict with each other, and Debian 12's default is 1.74, which has no Boost.URL.
  local release
  release=$(sed -n 's/^#define BOOST_LIB_VERSION "1_\([0-9]*\).*/\1/p' /usr/include/boost/version.hpp 2>/dev/null) || true
  if [ "${release:-0}" -ge 81 ]; then
    echo "libboost-url1.$release-dev"
  elif grep -q '^VERSION_CODENAME=bookworm' /etc/os-release; then
    echo libboost-url1.81-dev
  else
    echo libboost-url-dev
  fi
}

browser_package() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable microsoft-edge; do
    command -v "$name" >/dev/null && return
  done
  if grep -qi '^ID=ubuntu' /etc/os-release; then echo chromium-browser; else echo chromium; fi
}

install_system_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: not Debian or Ubuntu, so nothing is installed; tools/setup.sh lists what is needed" >&2
    return
  fi
  local group package missing=() as_root=()
  for group in "$@"; do
    for package in $(packages_for "$group"); do
      dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "dev: installing ${missing[*]}" >&2
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_node_packages() {
  if ! node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' 2>/dev/null; then
    echo "dev: building needs Node.js 18.18 or newer. Run ./dev setup, or install it from nodejs.org" >&2
    exit 2
  fi
  cmp -s package-lock.json node_modules/.installed-lock && return
  npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/.installed-lock
}
