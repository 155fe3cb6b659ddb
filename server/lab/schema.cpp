#include "server/lab/json_text.hpp"
#include "server/lab/manual.hpp"

#include <fmt/format.h>

#include <map>

namespace skerry::lab {
namespace {

using document::Form;
using document::FormKind;
using document::KeyForm;

class SchemaWriter {
public:
    std::string file(const document::FileKind& kind) {
        // A file that extends another may leave out, or remove, whatever it inherits.
        const bool can_extend = std::ranges::count(kind.form.keys, "extends", &KeyForm::name) > 0;
        std::string text = "{" + line({{"$schema", "http://json-schema.org/draft-07/schema#"}}) + "," +
                           line({{"title", fmt::format("Skerry: {}", kind.where)}}) + "," +
                           line({{"allowComments", true}, {"allowTrailingCommas", true}}) + "," +
                           line(object(kind.form, can_extend)) + ",";
        if (can_extend) {
            text +=
                line({{"if", {{"required", Json::array({"extends"})}}}, {"else", required(kind.form)}}) + ",";
        }
        return text + line({{"definitions", definitions_}}) + "\n}\n";
    }

private:
    /// Prints some members of the outermost object, on a new line and without braces.
    static std::string line(const Json& members) {
        std::string text;
        append_spaced(text, members, 1);
        return "\n  " + text.substr(1, text.size() - 2);
    }

    /// Prints a whole number as 6, where nlohmann would print 6.0.
    static Json limit(double number) { return verbatim(fmt::format("{}", number)); }
    static Json any_of(const Json& first, const Json& second) {
        return {{"anyOf", Json::array({first, second})}};
    }

    static Json required(const Form& form) {
        Json names = Json::array();
        for (const KeyForm& key : form.keys) {
            if (key.required) {
                names.push_back(key.name);
            }
        }
        return {{"required", names}};
    }

    Json member(const Form& form, bool in_patch) {
        return in_patch ? any_of(rules(form, true), {{"type", "null"}}) : rules(form, false);
    }

    Json object(const Form& form, bool in_patch) {
        Json schema = joined({{"type", "object"}, {"additionalProperties", false}},
                             in_patch ? Json::object() : required(form));
        Json& properties = schema["properties"] = Json::object();
        for (const KeyForm& key : form.keys) {
            Json property{{"description", key.meaning}};
            if (!key.fallback.empty()) {
                property["default"] = verbatim(key.fallback);
            }
            properties[key.name] = joined(property, member(key.form, in_patch));
        }
        return schema;
    }

    /// An object with a title is written once, under "definitions", and referred to from each use.
    Json defined(const Form& form, bool in_patch) {
        std::string name = fmt::format("{}{}", form.label, in_patch ? "Patch" : "");
        std::erase(name, ' ');
        if (!definitions_.contains(name)) {
            definitions_.emplace(name, object(form, in_patch));
        }
        return {{"allOf", Json::array({{{"$ref", "#/definitions/" + name}}})}};
    }

    Json rules(const Form& form, bool in_patch) {
        const Json min = limit(form.min);
        const Json max = limit(form.max);
        switch (form.kind) {
        case FormKind::flag: return {{"type", "boolean"}};
        case FormKind::number: return {{"type", "number"}, {"minimum", min}, {"maximum", max}};
        case FormKind::whole: return {{"type", "integer"}, {"minimum", min}, {"maximum", max}};
        case FormKind::text: return {{"type", "string"}, {"minLength", min}, {"maxLength", max}};
        case FormKind::word: return {{"enum", form.words}};
        case FormKind::colour: return {{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$"}};
        case FormKind::list:
            return {{"type", "array"},
                    {"minItems", min},
                    {"maxItems", max},
                    {"items", rules(form.parts[0], false)}};
        case FormKind::table:
            return {{"type", "object"},
                    {"maxProperties", max},
                    {"additionalProperties", member(form.parts[0], in_patch)}};
        case FormKind::either: return any_of(rules(form.parts[0], in_patch), rules(form.parts[1], in_patch));
        case FormKind::patch: return rules(form.parts[0], true);
        case FormKind::object: break;
        }
        return form.label.empty() ? object(form, in_patch) : defined(form, in_patch);
    }

    std::map<std::string, Json> definitions_;
};

} // namespace

std::string schema_of(const document::FileKind& file) {
    return SchemaWriter().file(file);
}

} // namespace skerry::lab
