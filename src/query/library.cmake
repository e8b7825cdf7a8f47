# commands/NAME.cpp defines NAMECommand; the list of commands is made from the file names.
file(GLOB command_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/commands/*.cpp")
set(command_list "")
foreach(command_file IN LISTS command_files)
  get_filename_component(command_name "${command_file}" NAME_WE)
  string(APPEND command_list "FRAMESCOPE_COMMAND(${command_name})\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/command_list.inc" CONTENT "${command_list}")
