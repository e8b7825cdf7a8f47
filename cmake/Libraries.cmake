# One static library for each folder of src/, and one test program for the folder of that name in tests/.

add_library(framescope_settings INTERFACE)
target_include_directories(framescope_settings INTERFACE src "${PROJECT_BINARY_DIR}/generated")
target_include_directories(framescope_settings SYSTEM INTERFACE "${XXHASH_HEADERS}" "${STB_HEADERS}")
target_link_libraries(framescope_settings INTERFACE fmt::fmt nlohmann_json::nlohmann_json Boost::headers Threads::Threads)
if(NOT MSVC)
  set(CMAKE_CXX_FLAGS_RELEASE "-O${FRAMESCOPE_OPTIMISATION} -DNDEBUG")
  # Designated initialisers leave members at their defaults on purpose. GCC 12's -Wrestrict misfires in std::string.
  target_compile_options(framescope_settings INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${FRAMESCOPE_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  # Clang objects to what libstdc++ 12 uses inside its own stable_sort.
  target_compile_options(framescope_settings INTERFACE -Wno-deprecated-declarations)
endif()

# Reading these takes a third of a clean build. The lint does without them, and so finds an include that is missing.
function(framescope_precompile name)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
  target_link_libraries(${name} PRIVATE framescope_settings)
  target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <memory>
    <optional> <set> <span> <unordered_map> <variant> <fmt/ranges.h> <nlohmann/json.hpp> ${ARGN})
endfunction()

framescope_precompile(common_headers)
if(FRAMESCOPE_TESTS)
  # Tests take longer to optimise than to run.
  add_library(test_settings INTERFACE)
  target_compile_options(test_settings INTERFACE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_link_libraries(test_settings INTERFACE GTest::gmock GTest::gtest_main)
  framescope_precompile(test_headers <gmock/gmock.h>)
  target_link_libraries(test_headers PRIVATE test_settings)
endif()

function(framescope_add_tests layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "tests/${layer}/*.cpp")
  if(NOT FRAMESCOPE_TESTS OR NOT sources)
    return()
  endif()
  add_executable(${layer}_tests EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${layer}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_include_directories(${layer}_tests PRIVATE tests)
  target_compile_definitions(${layer}_tests PRIVATE FRAMESCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                    FRAMESCOPE_BUILD_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(${layer}_tests PRIVATE framescope_${layer} test_settings)
  target_precompile_headers(${layer}_tests REUSE_FROM test_headers)
  if(FRAMESCOPE_PROPERTY_TESTS)
    target_compile_definitions(${layer}_tests PRIVATE FRAMESCOPE_PROPERTY_TESTS)
    target_link_libraries(${layer}_tests PRIVATE rapidcheck)
  endif()
  add_dependencies(unit_tests ${layer}_tests)
  add_test(NAME ${layer} COMMAND ${layer}_tests)
  set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# The compiler sees all of src/ from every library, so only this keeps a layer from including a later one.
function(framescope_check_layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp src/*.hpp)
  set(stamp "${PROJECT_BINARY_DIR}/check-layers.stamp")
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${NODE}" tools/run.mjs tools/check-layers.ts src ${ARGN}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS tools/check-layers.ts ${sources}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Checking the layers")
  add_custom_target(check_layers DEPENDS "${stamp}")
endfunction()

function(framescope_add_layers)
  framescope_check_layers(${ARGN})
  add_custom_target(unit_tests)
  add_dependencies(unit_tests examples_pages)
  set(below framescope_settings)
  foreach(layer IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${layer}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(framescope_${layer} STATIC ${sources})
    target_link_libraries(framescope_${layer} PUBLIC ${below})
    target_precompile_headers(framescope_${layer} REUSE_FROM common_headers)
    add_dependencies(framescope_${layer} check_layers)
    # What a library needs beyond its sources is said beside them.
    include("src/${layer}/library.cmake" OPTIONAL)
    framescope_add_tests(${layer})
    set(below framescope_${layer})
  endforeach()
endfunction()
