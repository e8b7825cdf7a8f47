# The toolchain file of the cross-builds. tools/cross.sh makes the kit, and gives the target in ZIG_TARGET.
set(kit "$ENV{FRAMESCOPE_CROSS_KIT}")
set(FRAMESCOPE_CROSS_KIT "${kit}" CACHE PATH "")
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "$ENV{ZIG_TARGET}")
if("$ENV{ZIG_TARGET}" MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
elseif("$ENV{ZIG_TARGET}" MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  # CMake insists on this tool, which only shared libraries need.
  set(CMAKE_INSTALL_NAME_TOOL unused)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()

set(CMAKE_C_COMPILER "${kit}/bin/cc")
set(CMAKE_CXX_COMPILER "${kit}/bin/c++")
set(CMAKE_AR "${kit}/bin/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${kit}/bin/ranlib" CACHE FILEPATH "")
# Zig adds debugging information and checks for undefined behaviour unless it is told not to. It builds its C++ library
# again for each set of these flags, which takes minutes, so every step gets the same.
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-target $ENV{ZIG_TARGET} -O2 -s -g0 -fno-sanitize=undefined")
endforeach()

set(CMAKE_PREFIX_PATH "${kit}")
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
