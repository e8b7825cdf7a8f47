cmake_minimum_required(VERSION 3.22)
project(framescope VERSION 0.1.0 LANGUAGES CXX)

option(FRAMESCOPE_TESTS "Build the C++ tests" ON)
option(FRAMESCOPE_PROPERTY_TESTS "Include those that need RapidCheck" ON)
option(FRAMESCOPE_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Systems.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)
include(cmake/Web.cmake)
include(cmake/Pages.cmake)

# Each library may use only those before it, and the build fails if one does not keep to that.
set(FRAMESCOPE_LAYERS base stats results capture timeline shader browser frame webgpu webgl record measure native advise report query serve mcp cli)
framescope_add_layers(${FRAMESCOPE_LAYERS})
add_subdirectory(layers)
include(cmake/Fuzz.cmake)
include(cmake/Install.cmake)
