skerry_tests(content skerry::content)
