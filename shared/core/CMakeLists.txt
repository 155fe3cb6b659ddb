skerry_library(core)
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS SKERRY_RELEASE="${PROJECT_VERSION}")
