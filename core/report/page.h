/* The HTML report around its data. page/embed.py makes these from page/ at build time. */
#ifndef CT_REPORT_PAGE_H
#define CT_REPORT_PAGE_H

extern const unsigned char ct_page_before_data[];
extern const unsigned char ct_page_after_data[];

#endif
