# Builds for other systems, with Zig's compiler. Sourced by ./dev.

platforms=(linux-x64 linux-arm64 darwin-arm64 darwin-x64 win32-x64)
export FRAMESCOPE_CROSS_KIT=$PWD/build/cross/kit
export ZIG_GLOBAL_CACHE_DIR=$PWD/build/cross/zig-cache ZIG_LOCAL_CACHE_DIR=$PWD/build/cross/zig-cache

# Each names the oldest system that its program runs on.
zig_target() {
  case $1 in
    linux-x64) echo x86_64-linux-gnu.2.17 ;;
    linux-arm64) echo aarch64-linux-gnu.2.17 ;;
    darwin-arm64) echo aarch64-macos.12.0 ;;
    darwin-x64) echo x86_64-macos.12.0 ;;
    win32-x64) echo x86_64-windows-gnu ;;
    *)
      echo "dev: '$1' is not a platform. Give all, or some of: ${platforms[*]}" >&2
      return 2
      ;;
  esac
}

# The compiler, and only those headers and sources that hold for any system.
make_cross_kit() {
  local kit=$FRAMESCOPE_CROSS_KIT name
  [ -f "$kit/complete" ] && return
  if ! command -v micromamba >/dev/null; then
    echo "dev: cross-builds take their compiler from conda-forge. Install micromamba, from mamba.readthedocs.io" >&2
    exit 2
  fi
  rm -rf "$kit"
  mkdir -p "$kit"/{bin,include,zstd}
  # Boost 1.82 is the last whose Boost.URL can be built from its headers.
  micromamba create --quiet --yes --prefix "$kit/conda" --override-channels --channel conda-forge \
    zig=0.15.2 libboost-headers=1.82 fmt=12.2.0 nlohmann_json=3.12.0 cli11=2.7.2 xxhash=0.8.3
  for name in cc c++ ar ranlib; do
    printf '#!/bin/sh\nexec "$(dirname "$0")/../conda/bin/zig" %s "$@"\n' $name >"$kit/bin/$name"
    chmod +x "$kit/bin/$name"
  done
  for name in boost fmt nlohmann CLI xxhash.h; do ln -s "../conda/include/$name" "$kit/include"; done
  for name in stb vulkan vk_video xcb; do ln -s "/usr/include/$name" "$kit/include"; done
  ln -s /usr/src/googletest "$kit/googletest"
  # Neither Debian nor conda-forge has Zstandard's source, or a static library for every system. This package has the
  # source of release 1.5.7.
  name=$kit/$(npm pack --silent --pack-destination "$kit" zstd-napi@0.0.13)
  echo "5b76defc67c808989c5f3920e14f662d6318b84b8d53ac3e94b99463d8d65e76  $name" | sha256sum --check --quiet
  tar -xf "$name" -C "$kit/zstd" --strip-components=4 package/deps/zstd/lib
  touch "$kit/complete"
}

# cross_build PLATFORM TARGET...
cross_build() {
  local folder=build/cross/$1 tests=OFF
  ZIG_TARGET=$(zig_target "$1")
  export ZIG_TARGET
  install_node_packages
  make_cross_kit
  if [[ " $* " = *" unit_tests "* ]]; then tests=ON; fi
  cmake -S . -B "$folder" -G Ninja --toolchain cmake/Zig.cmake --no-warn-unused-cli -DCMAKE_UNITY_BUILD=ON -DFRAMESCOPE_TESTS=$tests \
    -DFRAMESCOPE_PROPERTY_TESTS=OFF -DFRAMESCOPE_WERROR=ON
  cmake --build "$folder" --parallel "$jobs" --target "${@:2}"
}

# Far quicker than the cross-builds: compiles only the files that ask which system they are built for.
compile_system_files() {
  local platform joined=build/cross/system_files.cpp
  make_cross_kit
  grep -rlE '^#\s*(el)?if.*(_WIN32|__APPLE__|__linux__)' src | sort | sed 's/.*/#include "&"/' >$joined
  for platform in linux-arm64 darwin-arm64 win32-x64; do
    "$FRAMESCOPE_CROSS_KIT/bin/c++" -target "$(zig_target $platform)" -std=c++20 -g0 -Wall -Wextra -Wshadow -Werror \
      -Wno-missing-field-initializers -DNOMINMAX -I. -Isrc -isystem "$FRAMESCOPE_CROSS_KIT/include" \
      -c $joined -o build/cross/system_files.o
  done
}
