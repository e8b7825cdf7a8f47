# The two files need nothing else, so that they can be copied anywhere.

add_library(framescope_shim MODULE shim.cpp redirect.cpp inject.cpp sharing_contract.cpp markers.cpp)
set_target_properties(framescope_shim PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_executable(framescope-launch launcher.cpp inject.cpp)
set_target_properties(framescope-launch PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(framescope-launch framescope_shim)

foreach(target framescope_shim framescope-launch)
  target_link_libraries(${target} PRIVATE layer_settings)
  target_compile_definitions(${target} PRIVATE NOMINMAX)
  target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static -s>)
endforeach()
install(TARGETS framescope_shim framescope-launch DESTINATION lib/framescope)
