# `cmake --install`, and the .deb and archive of `./dev package`. Every path is relative to the prefix.

if(CMAKE_CROSSCOMPILING)
  return()
endif()

set(completions "${PROJECT_BINARY_DIR}/completions")
file(MAKE_DIRECTORY "${completions}")
foreach(shell bash zsh fish)
  add_custom_command(TARGET framescope POST_BUILD COMMAND framescope completion ${shell} > "${completions}/${shell}")
endforeach()

install(FILES "${completions}/bash" DESTINATION share/bash-completion/completions RENAME framescope)
install(FILES "${completions}/zsh" DESTINATION share/zsh/vendor-completions RENAME _framescope)
install(FILES "${completions}/fish" DESTINATION share/fish/vendor_completions.d RENAME framescope.fish)
install(FILES README.md DESTINATION share/doc/framescope)
install(FILES LICENSE DESTINATION share/doc/framescope RENAME copyright)
install(FILES "${PROJECT_BINARY_DIR}/generated/third-party.txt" DESTINATION share/doc/framescope)
install(FILES "${PROJECT_BINARY_DIR}/generated/results.schema.json" DESTINATION share/framescope)
install(DIRECTORY docs DESTINATION share/doc/framescope)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The archive has no package manager to fetch the libraries that a Linux desktop may lack, so it brings them.
  set_target_properties(framescope PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/framescope/bundled"
                                              BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  # DT_RPATH, unlike DT_RUNPATH, also serves those libraries' own needs.
  target_link_options(framescope PRIVATE LINKER:--disable-new-dtags)
  install(TARGETS framescope RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
  install(RUNTIME_DEPENDENCY_SET libraries PRE_INCLUDE_REGEXES "^lib(boost|fmt|zstd)"
          PRE_EXCLUDE_REGEXES "." DESTINATION lib/framescope/bundled COMPONENT bundled EXCLUDE_FROM_ALL)
else()
  install(TARGETS framescope DESTINATION bin)
endif()

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "GPU profiler and frame debugger for WebGPU and WebGL pages")
set(CPACK_PACKAGE_CONTACT "The framescope project")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/cmake/PackageKinds.cmake")
string(TOLOWER "framescope-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Says why a frame is slow, which shader line to change, and whether the change helped.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "chromium | chromium-browser | google-chrome-stable | microsoft-edge-stable")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mesa-vulkan-drivers, renderdoc, gfxreconstruct")
include(CPack)
