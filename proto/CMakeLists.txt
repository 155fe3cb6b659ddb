# skerry::proto: for each NAME.fbs here, #include "proto/NAME_generated.h".
find_package(FlatBuffers CONFIG REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
list(TRANSFORM schemas REPLACE ".*/(.*)\\.fbs$" "${generated}/proto/\\1_generated.h" OUTPUT_VARIABLE headers)

add_custom_command(
  OUTPUT ${headers}
  COMMAND flatbuffers::flatc --cpp --cpp-std c++17 --scoped-enums --cpp-static-reflection
          -o ${generated}/proto ${schemas}
  DEPENDS ${schemas}
  COMMENT "Generating code from the schemas")

add_library(skerry_proto INTERFACE ${headers})
add_library(skerry::proto ALIAS skerry_proto)
target_include_directories(skerry_proto SYSTEM INTERFACE ${generated})
target_link_libraries(skerry_proto INTERFACE flatbuffers::flatbuffers)
