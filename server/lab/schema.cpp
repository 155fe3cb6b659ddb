#include "server/lab/manual.hpp"

#include <fmt/format.h>

#include <map>

namespace skerry::lab {
namespace {

using content::Form;
using content::FormKind;
using content::in_quotes;
using content::KeyForm;

class SchemaWriter {
public:
    std::string file(const content::FileKind& kind) {
        // A file that extends another may leave out, or remove, whatever it inherits.
        const bool can_extend =
            std::ranges::find(kind.form.keys, "extends", &KeyForm::name) != kind.form.keys.end();
        std::string body = object(kind.form, can_extend, 1);
        if (can_extend) {
            body += fmt::format(R"(,{}"if": {{"required": ["extends"]}}, "else": {{{}}})", line(1),
                                required(kind.form));
        }
        std::vector<std::string> definitions;
        definitions.reserve(definitions_.size());
        for (const auto& [name, schema] : definitions_) {
            definitions.push_back(fmt::format("{}{}: {{{}}}", line(2), in_quotes(name), schema));
        }
        return fmt::format(
            R"({{{0}"$schema": "http://json-schema.org/draft-07/schema#",{0}"title": "Skerry: {1}",)"
            R"({0}"allowComments": true, "allowTrailingCommas": true,{0}{2},{0}"definitions": {{{3}}})"
            "\n}}\n",
            line(1), kind.where, body, fmt::join(definitions, ","));
    }

private:
    static std::string line(std::size_t depth) { return "\n" + std::string(2 * depth, ' '); }

    static std::string required(const Form& form) {
        std::vector<std::string> names;
        for (const KeyForm& key : form.keys) {
            if (key.required) {
                names.push_back(in_quotes(key.name));
            }
        }
        return fmt::format(R"("required": [{}])", fmt::join(names, ", "));
    }

    std::string member(const Form& form, bool in_patch, std::size_t depth) {
        const std::string schema = rules(form, in_patch, depth);
        return in_patch ? fmt::format(R"("anyOf": [{{{}}}, {{"type": "null"}}])", schema) : schema;
    }

    std::string object(const Form& form, bool in_patch, std::size_t depth) {
        std::vector<std::string> keys;
        keys.reserve(form.keys.size());
        for (const KeyForm& key : form.keys) {
            keys.push_back(fmt::format(R"({}"{}": {{"description": {}, {}{}}})", line(depth + 1), key.name,
                                       in_quotes(key.meaning),
                                       key.fallback.empty() ? "" : "\"default\": " + key.fallback + ", ",
                                       member(key.form, in_patch, depth + 1)));
        }
        return fmt::format(R"("type": "object", "additionalProperties": false, {}"properties": {{{}}})",
                           in_patch ? "" : required(form) + ", ", fmt::join(keys, ","));
    }

    /// An object with a title is written once, and referred to.
    std::string defined(const Form& form, bool in_patch) {
        std::string name = fmt::format("{}{}", form.label, in_patch ? "Patch" : "");
        std::erase(name, ' ');
        if (!definitions_.contains(name)) {
            std::string schema = object(form, in_patch, 2);
            definitions_[name] = std::move(schema);
        }
        return fmt::format(R"("allOf": [{{"$ref": "#/definitions/{}"}}])", name);
    }

    std::string rules(const Form& form, bool in_patch, std::size_t depth) {
        switch (form.kind) {
        case FormKind::flag: return R"("type": "boolean")";
        case FormKind::number:
        case FormKind::whole:
            return fmt::format(R"("type": "{}", "minimum": {}, "maximum": {})",
                               form.kind == FormKind::whole ? "integer" : "number", form.min, form.max);
        case FormKind::text:
            return fmt::format(R"("type": "string", "minLength": {}, "maxLength": {})", form.min, form.max);
        case FormKind::word: return fmt::format(R"("enum": ["{}"])", fmt::join(form.words, "\", \""));
        case FormKind::colour: return R"("type": "string", "pattern": "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$")";
        case FormKind::list:
            return fmt::format(R"("type": "array", "minItems": {}, "maxItems": {}, "items": {{{}}})",
                               form.min, form.max, rules(form.parts[0], false, depth));
        case FormKind::table:
            return fmt::format(R"("type": "object", "maxProperties": {}, "additionalProperties": {{{}}})",
                               form.max, member(form.parts[0], in_patch, depth));
        case FormKind::either: {
            const std::string first = rules(form.parts[0], in_patch, depth);
            return fmt::format(R"("anyOf": [{{{}}}, {{{}}}])", first, rules(form.parts[1], in_patch, depth));
        }
        case FormKind::patch: return rules(form.parts[0], true, depth);
        case FormKind::object: break;
        }
        return form.label.empty() ? object(form, in_patch, depth) : defined(form, in_patch);
    }

    std::map<std::string, std::string> definitions_;
};

} // namespace

std::string schema_of(const content::FileKind& file) {
    return SchemaWriter().file(file);
}

} // namespace skerry::lab
