skerry_program(skerry-console)
set_target_properties(skerry-console PROPERTIES OUTPUT_NAME skerry SUFFIX .com)
add_dependencies(skerry skerry-console)
