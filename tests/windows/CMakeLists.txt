# `./dev test windows` cross-builds this project with MinGW: the shim and launcher, stand-ins for the browser and for
# AMD's driver, and the Windows forms of src/base.
cmake_minimum_required(VERSION 3.22)
project(framescope_windows LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(FRAMESCOPE_WERROR ON)
# clang-tidy finds neither the target nor its headers by itself.
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(FILTER CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES INCLUDE REGEX "c\\+\\+")
get_filename_component(root ../.. ABSOLUTE)
add_subdirectory("${root}/layers" layers)

add_executable(browser browser.cpp)
add_library(chrome MODULE chrome.cpp)
add_library(amdxc64 MODULE amd_driver.cpp)
set_target_properties(chrome amdxc64 PROPERTIES PREFIX "")

set(base files interrupt open_file process process_windows program task terminal utf8)
list(TRANSFORM base REPLACE ".+" "${root}/src/base/\\0.cpp")
add_executable(base_forms base_forms.cpp ${base})
# Only the folders of fmt and Boost are taken from this system's headers.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
foreach(library fmt boost)
  file(CREATE_LINK /usr/include/${library} "${PROJECT_BINARY_DIR}/include/${library}" SYMBOLIC)
endforeach()
target_include_directories(base_forms SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/include")
target_include_directories(base_forms PRIVATE "${root}/src")
target_compile_definitions(base_forms PRIVATE FMT_HEADER_ONLY NOMINMAX)

foreach(target browser chrome amdxc64 base_forms)
  target_link_libraries(${target} PRIVATE layer_settings)
  target_link_options(${target} PRIVATE -static)
endforeach()
