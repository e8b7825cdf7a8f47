# What is loaded into other processes, or loads a GPU driver. The program looks for these files beside itself, and in
# ../lib/framescope.

add_library(layer_settings INTERFACE)
target_include_directories(layer_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT MSVC)
  target_compile_options(layer_settings INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${FRAMESCOPE_WERROR}>:-Werror>)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Only headers are needed: Vulkan's loader and XCB are opened at run time.
  find_path(VULKAN_HEADERS vulkan/vk_layer.h REQUIRED)
  find_path(XCB_HEADERS xcb/xcb.h REQUIRED)
  target_include_directories(layer_settings SYSTEM INTERFACE "${VULKAN_HEADERS}" "${XCB_HEADERS}")
  target_compile_definitions(layer_settings INTERFACE VK_NO_PROTOTYPES)
  target_link_libraries(layer_settings INTERFACE ${CMAKE_DL_LIBS})

  file(GLOB layer_sources CONFIGURE_DEPENDS vulkan/*.cpp)
  add_library(framescope_layer MODULE ${layer_sources})
  set_target_properties(framescope_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                                    CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON)
  target_compile_definitions(framescope_layer PRIVATE VK_USE_PLATFORM_XCB_KHR)
  target_link_libraries(framescope_layer PRIVATE layer_settings)
  # The loader closes a layer with each instance, but frames are counted across them.
  target_link_options(framescope_layer PRIVATE LINKER:-z,nodelete)
  configure_file(vulkan/framescope_layer.json "${PROJECT_BINARY_DIR}" COPYONLY)

  file(GLOB compiler_sources CONFIGURE_DEPENDS compiler/*.cpp)
  add_executable(framescope-compile ${compiler_sources})
  set_target_properties(framescope-compile PROPERTIES UNITY_BUILD ON)
  # The driver does all the work.
  target_compile_options(framescope-compile PRIVATE -O0)
  target_link_libraries(framescope-compile PRIVATE layer_settings nlohmann_json::nlohmann_json)

  if(FRAMESCOPE_TESTS)
    add_library(counting_driver MODULE EXCLUDE_FROM_ALL ../tests/driver/counting_driver.cpp)
    set_target_properties(counting_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/driver")
    target_link_libraries(counting_driver PRIVATE layer_settings)
    target_link_options(counting_driver PRIVATE LINKER:-z,nodelete)
    configure_file(../tests/driver/counting_driver.json "${PROJECT_BINARY_DIR}/tests/driver/counting_driver.json" COPYONLY)
    add_dependencies(test_fixtures counting_driver)
  endif()

  install(TARGETS framescope_layer framescope-compile DESTINATION lib/framescope)
  install(FILES vulkan/framescope_layer.json DESTINATION lib/framescope)
  add_dependencies(framescope framescope_layer framescope-compile)
elseif(WIN32)
  add_subdirectory(d3d12)
  if(TARGET framescope)
    add_dependencies(framescope framescope-launch)
  endif()
endif()
