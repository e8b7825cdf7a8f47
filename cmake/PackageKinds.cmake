# Read by CPack for each kind of package. The .deb depends on the libraries that the archive brings.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  set(build_folder "${CPACK_PACKAGE_DIRECTORY}/..")
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${build_folder};framescope;bundled;/")
endif()
