skerry_tests(balance skerry::balance)

# Whole campaigns take minutes, so they have the label `long`, and only scripts/test-long runs them.
add_test(NAME balance/long COMMAND test-balance --no-skip "--test-case=long:*")
set_tests_properties(balance/long PROPERTIES
  LABELS long TIMEOUT 3600 FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
