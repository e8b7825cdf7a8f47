target_link_libraries(framescope_cli PRIVATE CLI11::CLI11)

add_executable(framescope "${CMAKE_CURRENT_LIST_DIR}/main.cpp")
target_link_libraries(framescope PRIVATE framescope_cli)
