#include "server/lab/manual.hpp"
#include "server/scenario/file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <set>

namespace skerry::lab {
namespace {

using document::Form;
using document::FormKind;

constexpr std::string_view reference_opening = R"(# Data reference

Every key of every data file. `skerry-lab reference` prints this page from the loader's own tables, and
`skerry-lab schema KIND` prints the JSON Schemas in `data/schemas/`. [enemies.md](enemies.md),
[lands.md](lands.md) and [scenarios.md](scenarios.md) show the keys in use.

Distances are in u (one tile), times in seconds and angles in degrees: 0 is +x and 90 is +y. Times are rounded
to ticks of 1/30 s. A key such as `when.distance.min` is nested. Every file may also have `format`, the version
of the data format (1), and `$schema`, for editors.
)";

bool has_section(const Form& form) {
    return form.kind == FormKind::object && !form.label.empty();
}

class ReferenceWriter {
public:
    std::string page() {
        const std::vector<document::FileKind> files = all_file_kinds();
        std::string text(reference_opening);
        for (const document::FileKind& file : files) {
            text += fmt::format("\n## {}\n\n`{}`\n", file.form.label, file.where);
            written_.insert(file.form.label);
            text += table(file.form);
            while (!waiting_.empty()) {
                const Form& form = *waiting_.front();
                waiting_.erase(waiting_.begin());
                text += fmt::format("\n### {}\n", form.label) + table(form);
            }
        }
        return text;
    }

private:
    std::string link(const Form& form) {
        if (written_.insert(form.label).second) {
            waiting_.push_back(&form);
        }
        std::string anchor(form.label);
        std::ranges::transform(anchor, anchor.begin(), [](unsigned char c) {
            return c == ' ' ? '-' : static_cast<char>(std::tolower(c));
        });
        return fmt::format("[{}](#{})", form.label, anchor);
    }

    /// Describes a value more briefly than an error message would, because a table has many of them.
    std::string value(const Form& form) {
        switch (form.kind) {
        case FormKind::number:
        case FormKind::whole:
            if (form.min <= -document::no_limit) {
                return "number";
            }
            if (form.max >= static_cast<double>(UINT64_MAX) && form.kind == FormKind::whole) {
                return fmt::format("whole {} to 2^64 - 1", form.min);
            }
            return fmt::format("{}{} to {}{}{}", form.kind == FormKind::whole ? "whole " : "", form.min,
                               form.max, form.label.empty() ? "" : " ", form.label);
        case FormKind::text: return "text";
        case FormKind::colour: return "`#rrggbb` or `#rrggbbaa`";
        case FormKind::word: return fmt::format("`{}`", fmt::join(form.words, "` `"));
        case FormKind::list:
            return form.label.empty() ? fmt::format("up to {} of: {}", form.max, value(form.parts[0]))
                                      : fmt::format("`{}`, {}", form.label, value(form.parts[0]));
        case FormKind::table: return fmt::format("up to {} by name: {}", form.max, value(form.parts[0]));
        case FormKind::either: return alternatives(form.parts[0], form.parts[1]);
        case FormKind::patch: return "some keys of " + value(form.parts[0]);
        case FormKind::object: return has_section(form) ? link(form) : "object";
        case FormKind::flag: break;
        }
        return in_words(form);
    }

    std::string alternatives(const Form& first, const Form& second) {
        const std::string text = value(first);
        if (first.kind == FormKind::list) {
            return text + "; or one for both";
        }
        return text + (second.kind == FormKind::list ? "; or a list of them" : "; or " + value(second));
    }

    std::string rows(const Form& form, const std::string& prefix) {
        std::string text;
        for (const document::KeyForm& key : form.keys) {
            if (key.name == "format" || key.name == "$schema") {
                continue;
            }
            const std::string name = prefix + std::string(key.name);
            const std::string fallback = key.fallback.empty() ? "" : "`" + key.fallback + "`";
            text += fmt::format("| `{}` | {} | {} | {} |\n", name, value(key.form),
                                key.required ? "required" : fallback, key.meaning);
            text += has_section(key.form) ? "" : rows(key.form, name + ".");
        }
        return text;
    }

    std::string table(const Form& form) {
        return "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + rows(form, "");
    }

    std::set<std::string_view> written_;
    std::vector<const Form*> waiting_;
};

} // namespace

std::vector<document::FileKind> all_file_kinds() {
    std::vector<document::FileKind> kinds = content::file_kinds();
    kinds.push_back(scenario::scenario_file());
    return kinds;
}

std::string key_reference() {
    return ReferenceWriter().page();
}

} // namespace skerry::lab
