#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>

// These tests follow the recipe for a new replicated field on a small struct and schema of their own, leave
// out one step at a time, and run flatc and the compiler on the result.

namespace skerry::test {
namespace {

struct NewField {
    std::string member = "std::uint16_t armour = 0;";
    std::string row = R"(, Field<&Crate#::armour>("armour"))";
    std::string schema = "armour:ushort;";
};

/// Every case goes in one source, since most of a compiler's time is spent on the headers.
Finished compile_with(const std::vector<NewField>& cases) {
    std::string schema = "namespace stored;\n";
    std::string source =
        "#include \"crate_generated.h\"\n#include \"shared/replica/snapshot/item_codec.hpp\"\n";
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto numbered = [&](std::string text) {
            std::ranges::replace(text, '#', static_cast<char>('0' + i));
            return text;
        };
        schema += numbered("table Crate# { id:uint; " + cases[i].schema + " }\n");
        source += numbered("namespace skerry::replica {\nstruct Crate# { std::uint32_t id = 0; " +
                           cases[i].member + R"( };
            template <> inline constexpr auto fields<Crate#> = field_table<Crate#>(Field<&Crate#::id>("id"))" +
                           cases[i].row +
                           R"();
            auto write#(Builder& builder) { return ItemCodec<Crate#, stored::Crate#>::write(builder, {}); } })"
                           "\n");
    }
    const TempDir dir;
    write_file(dir / "crate.fbs", schema);
    write_file(dir / "trial.cpp", source);
    REQUIRE(run({SKERRY_FLATC, "--cpp", "--cpp-std", "c++17", "--cpp-static-reflection", "-o", dir.path(),
                 dir / "crate.fbs"})
                .status == 0);
    return run({SKERRY_COMPILER, "-std=c++20", "-fsyntax-only", "-I", source_dir(), "-I", SKERRY_GENERATED,
                dir / "trial.cpp"},
               {"LC_ALL=C"});
}

} // namespace

TEST_CASE("a replicated field compiles if its struct, its table and the schema all have it") {
    const Finished compiler = compile_with({NewField{}});
    CHECK_MESSAGE(compiler.status == 0, compiler.err);
}

TEST_CASE("a replicated field that is left out of its table or of the schema does not compile") {
    const Finished compiler = compile_with(
        {{.row = "", .schema = ""}, {.member = "", .row = ""}, {.schema = ""}, {.schema = "armour:ubyte;"}});
    CHECK(compiler.status != 0);
    for (const char* reason :
         {"the struct has a member that its table lacks", "the schema has a field that the table lacks",
          "the table has a row that the schema lacks", "the same type of number"}) {
        CHECK_MESSAGE(contains(compiler.err, reason), compiler.err);
    }
}

} // namespace skerry::test
