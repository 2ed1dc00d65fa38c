#include "regexp/classes.h"

/* The names of Unicode 17, in lower case and without underscores, each between blanks. */
static const char unicode_names[] =
    " any ascii assigned "
    /* General categories. */
    "c cc cf cn co cs l lc ll lm lo lt lu m mc me mn n nd nl no p pc pd pe pf pi po ps s sc sk sm "
    "so z zl zp zs "
    "casedletter closepunctuation cntrl combiningmark connectorpunctuation control currencysymbol "
    "dashpunctuation decimalnumber digit enclosingmark finalpunctuation format initialpunctuation "
    "letter letternumber lineseparator lowercaseletter mark mathsymbol modifierletter "
    "modifiersymbol nonspacingmark number openpunctuation other otherletter othernumber "
    "otherpunctuation othersymbol paragraphseparator privateuse punct punctuation separator "
    "spaceseparator spacingmark surrogate symbol titlecaseletter unassigned uppercaseletter "
    /* Scripts. */
    "adlam ahom anatolianhieroglyphs arabic armenian avestan balinese bamum bassavah batak "
    "bengali beriaerfe bhaiksuki bopomofo brahmi braille buginese buhid canadianaboriginal carian "
    "caucasianalbanian chakma cham cherokee chorasmian common coptic cuneiform cypriot "
    "cyprominoan cyrillic deseret devanagari divesakuru dogra duployan egyptianhieroglyphs "
    "elbasan elymaic ethiopic garay georgian glagolitic gothic grantha greek gujarati "
    "gunjalagondi gurmukhi gurungkhema han hangul hanifirohingya hanunoo hatran hebrew hiragana "
    "imperialaramaic inherited inscriptionalpahlavi inscriptionalparthian javanese kaithi kannada "
    "katakana kawi kayahli kharoshthi khitansmallscript khmer khojki khudawadi kiratrai lao latin "
    "lepcha limbu lineara linearb lisu lycian lydian mahajani makasar malayalam mandaic "
    "manichaean marchen masaramgondi medefaidrin meeteimayek mendekikakui meroiticcursive "
    "meroitichieroglyphs miao modi mongolian mro multani myanmar nabataean nagmundari nandinagari "
    "newa newtailue nko nushu nyiakengpuachuehmong ogham olchiki oldhungarian olditalic "
    "oldnortharabian oldpermic oldpersian oldsogdian oldsoutharabian oldturkic olduyghur olonal "
    "oriya osage osmanya pahawhhmong palmyrene paucinhau phagspa phoenician psalterpahlavi rejang "
    "runic samaritan saurashtra sharada shavian siddham sidetic signwriting sinhala sogdian "
    "sorasompeng soyombo sundanese sunuwar sylotinagri syriac tagalog tagbanwa taile taitham "
    "taiviet taiyo takri tamil tangsa tangut telugu thaana thai tibetan tifinagh tirhuta todhri "
    "tolongsiki toto tulutigalari ugaritic vai vithkuqi wancho warangciti yezidi yi "
    "zanabazarsquare ";

ct_str ct_regexp_perl_class(char letter) {
    switch (letter) {
    case 'd':
        return CT_STR("09");
    case 's':
        return CT_STR("\t\n\f\r  "); /* unlike [:space:], without the vertical tab */
    case 'w':
        return CT_STR("09AZ__az");
    default:
        return CT_STR("");
    }
}

ct_str ct_regexp_posix_class(ct_str name) {
    const struct {
        const char *name;
        ct_str ranges;
    } classes[] = {{"alnum", CT_STR("09AZaz")},
                   {"alpha", CT_STR("AZaz")},
                   {"ascii", CT_STR("\0\x7f")},
                   {"blank", CT_STR("\t\t  ")},
                   {"cntrl", CT_STR("\0\x1f\x7f\x7f")},
                   {"digit", CT_STR("09")},
                   {"graph", CT_STR("!~")},
                   {"lower", CT_STR("az")},
                   {"print", CT_STR(" ~")},
                   {"punct", CT_STR("!/:@[`{~")},
                   {"space", CT_STR("\t\r  ")},
                   {"upper", CT_STR("AZ")},
                   {"word", CT_STR("09AZ__az")},
                   {"xdigit", CT_STR("09AFaf")}};
    for (size_t i = 0; i < CT_LENGTH(classes); i++)
        if (ct_str_is(name, classes[i].name))
            return classes[i].ranges;
    return CT_STR("");
}

/* Since 1.25, Go ignores case, blanks, hyphens and underscores in a name. */
bool ct_regexp_is_unicode_class(ct_str name) {
    char word[32] = " ";
    size_t len = 1;
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        if (c == ' ' || c == '-' || c == '_')
            continue;
        if (!ct_is_word(c) || len + sizeof " " >= sizeof word)
            return false;
        word[len++] = (char)(c | 0x20);
    }
    word[len] = ' ';
    return strstr(unicode_names, word) != NULL;
}
