# The native build and the tests that need no browser, on each system. This workflow has never run.
name: systems
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: ./dev test quick
      - run: build/framescope doctor

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, options: '' }
          - os: windows-2025
            options: >-
              -DCMAKE_CXX_COMPILER=clang++ -DVCPKG_TARGET_TRIPLET=x64-windows-static
              -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: git clone --depth 1 https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
      - run: >-
          cmake -S . -B build -G Ninja -DCMAKE_UNITY_BUILD=ON ${{ matrix.options }}
          --toolchain "$RUNNER_TEMP/vcpkg/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --target all unit_tests
      - run: ctest --test-dir build --output-on-failure
        env:
          GTEST_FILTER: '-*InBrowser.*'
      - run: build/framescope profile build/examples/three-scene --budget 2
