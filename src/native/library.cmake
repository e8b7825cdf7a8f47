target_include_directories(framescope_native PUBLIC "${PROJECT_SOURCE_DIR}/layers")
