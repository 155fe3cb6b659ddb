skerry_tests(text skerry::text)
