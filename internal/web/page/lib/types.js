// Generated from the server's types by: go test ./internal/web -run Types -update

/**
 * @typedef {{
 *   "agenda": [AgendaRequest, Agenda],
 *   "edit": [EditRequest, Edited],
 *   "export": [ExportRequest, Download],
 *   "free": [FreeRequest, Download],
 *   "page": [PageRequest, PreviewPicture],
 *   "phone": [PhoneRequest, PhoneOffer],
 *   "phone/close": [Record<string, never>, Record<string, never>],
 *   "save": [SaveRequest, Saving],
 *   "saved": [Record<string, never>, Draft],
 *   "session": [Record<string, never>, Session],
 *   "subscription": [SubscriptionRequest, Subscription],
 *   "view": [ViewRequest, View],
 *   "words": [Record<string, never>, Words],
 * }} Calls the request and the result of each
 */

/**
 * @typedef {object} Agenda
 * @property {boolean} empty
 * @property {string} term
 * @property {number} week
 * @property {string} date
 * @property {string} today
 * @property {string} previous
 * @property {string} next
 * @property {AgendaDay[]} days
 * @property {number} firstHour
 * @property {number} lastHour
 * @property {number} now
 * @property {string} [nextMatch]
 * @property {string[]} warnings
 */

/**
 * @typedef {object} AgendaDay
 * @property {string} date
 * @property {boolean} today
 * @property {boolean} outside
 * @property {Item[]} items
 */

/**
 * @typedef {object} AgendaRequest
 * @property {string} span
 * @property {string} [date]
 * @property {string} search
 */

/**
 * @typedef {object} Bell
 * @property {string} period
 * @property {string} start
 * @property {string} end
 */

/**
 * @typedef {object} BellTable
 * @property {string} name
 * @property {Bell[]} times
 */

/**
 * @typedef {object} BellsForm
 * @property {number} [table]
 * @property {Bell[]} [times]
 * @property {string} [settings]
 */

/**
 * @typedef {object} Calendar
 * @property {boolean} skipHolidays
 * @property {SpecialDay[]} days
 */

/**
 * @typedef {object} Card
 * @property {string} key
 * @property {Target} target
 * @property {Place} place
 * @property {string} name
 * @property {string} teacher
 * @property {string} location
 * @property {string} when
 * @property {string} time
 * @property {string} periods
 * @property {boolean} ownTime
 * @property {string} weeks
 * @property {number} hue
 * @property {boolean} doubtful
 * @property {string} status
 * @property {boolean} absent
 * @property {Source} source
 * @property {Form} form
 * @property {Form} [onceForm]
 */

/**
 * @typedef {object} Change
 * @property {Target} target
 * @property {Form} form
 * @property {string} [resolves]
 */

/**
 * @typedef {object} Day
 * @property {number} day
 * @property {string} name
 * @property {string} [date]
 * @property {boolean} today
 * @property {boolean} off
 * @property {string} follows
 */

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {string} data
 * @property {string[]} steps
 * @property {string[]} warnings
 * @property {string[]} notes
 */

/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} file
 * @property {string} label
 * @property {string} stem
 * @property {boolean} sample
 * @property {string} savedTerm
 * @property {string} revision
 * @property {string} data
 * @property {string[]} accepted
 * @property {Summary} summary
 */

/**
 * @typedef {object} Edit
 * @property {Move} [move]
 * @property {Placement} [place]
 * @property {Change} [lesson]
 * @property {Target} [delete]
 * @property {Target} [restore]
 * @property {string} [confirm]
 * @property {TermForm} [term]
 * @property {BellsForm} [bells]
 */

/**
 * @typedef {object} EditRequest
 * @property {Draft} draft
 * @property {Edit} edit
 * @property {number} week
 * @property {Draft[]} others
 */

/**
 * @typedef {object} Edited
 * @property {Draft} draft
 * @property {View} view
 * @property {string} meeting
 * @property {Draft[]} others
 * @property {number} shared
 */

/**
 * @typedef {object} Event
 * @property {string} title
 * @property {string} date
 * @property {string} when
 * @property {string} location
 * @property {string} [until]
 * @property {string} seat
 * @property {string} note
 * @property {Source} source
 */

/**
 * @typedef {object} ExportRequest
 * @property {Draft[]} drafts
 * @property {string} format
 * @property {number} alarmMinutes
 */

/**
 * @typedef {object} Facts
 * @property {boolean} start
 * @property {boolean} weeks
 * @property {boolean} bells
 */

/**
 * @typedef {object} Failure
 * @property {string} file
 * @property {Problem} problem
 */

/**
 * @typedef {object} Fault
 * @property {string} field
 * @property {string} text
 */

/**
 * @typedef {object} Form
 * @property {string} name
 * @property {string} teacher
 * @property {string} location
 * @property {number} day
 * @property {string} weeks
 * @property {string} date
 * @property {string} periods
 * @property {string} start
 * @property {string} end
 * @property {string} note
 */

/**
 * @typedef {object} Format
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {boolean} forApp
 */

/**
 * @typedef {object} FreeRequest
 * @property {Draft[]} drafts
 * @property {Failure[]} failures
 * @property {string} format
 */

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {string} title
 * @property {string} teacher
 * @property {string} location
 * @property {string} notes
 * @property {string} periods
 * @property {string} time
 * @property {number} start
 * @property {number} end
 * @property {number} lane
 * @property {number} lanes
 * @property {string} state
 * @property {string} remark
 */

/**
 * @typedef {object} Loose
 * @property {Target} target
 * @property {string} weeks
 * @property {number} hue
 * @property {Source} source
 * @property {Form} form
 */

/**
 * @typedef {object} Move
 * @property {Target} target
 * @property {Place} from
 * @property {Place} to
 */

/**
 * @typedef {object} Notice
 * @property {string} key
 * @property {string} text
 * @property {string[]} meetings
 * @property {Source} source
 * @property {string} remedy
 */

/**
 * @typedef {object} PageRequest
 * @property {string} pdf
 * @property {number} number
 */

/**
 * @typedef {object} PhoneOffer
 * @property {string} url
 * @property {string} qr
 * @property {number} seconds
 * @property {string[]} networks
 * @property {string[]} warnings
 */

/**
 * @typedef {object} PhoneRequest
 * @property {Draft} draft
 * @property {number} alarmMinutes
 * @property {number} network
 */

/**
 * @typedef {object} Place
 * @property {number} day
 * @property {number} first
 * @property {number} last
 */

/**
 * @typedef {object} Placement
 * @property {number} unscheduled
 * @property {Place} to
 */

/**
 * @typedef {object} Preview
 * @property {PreviewBlock[]} blocks
 * @property {boolean} cut
 * @property {PreviewPicture[]} pictures
 * @property {string} [pdf]
 */

/**
 * @typedef {object} PreviewBlock
 * @property {string} sheet
 * @property {number} cols
 * @property {PreviewCell[]} cells
 */

/**
 * @typedef {object} PreviewCell
 * @property {number} row
 * @property {number} col
 * @property {number} rowSpan
 * @property {number} colSpan
 * @property {Source} source
 */

/**
 * @typedef {object} PreviewPicture
 * @property {number} page
 * @property {string} jpeg
 */

/**
 * @typedef {object} Problem
 * @property {string} text
 * @property {string} hint
 * @property {string} [detail]
 * @property {Fault[]} fields
 */

/**
 * @typedef {object} Reading
 * @property {string} file
 * @property {number} done
 * @property {number} total
 * @property {string} [status]
 * @property {Draft[]} [drafts]
 * @property {Preview} [preview]
 * @property {BellsForm} [bells]
 * @property {Problem} [problem]
 */

/**
 * @typedef {object} Row
 * @property {string} period
 * @property {string} start
 * @property {string} end
 * @property {boolean} estimated
 * @property {boolean} spare
 * @property {boolean} afterPause
 */

/**
 * @typedef {object} SaveRequest
 * @property {Draft} draft
 * @property {boolean} dryRun
 */

/**
 * @typedef {object} Saving
 * @property {string} summary
 * @property {string[]} changes
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Session
 * @property {string} today
 * @property {boolean} opened
 * @property {number} maxUploadBytes
 * @property {number} maxFiles
 * @property {Format[]} formats
 * @property {Format[]} freeFormats
 */

/**
 * @typedef {object} Source
 * @property {string} [file]
 * @property {string} [sheet]
 * @property {number} [page]
 * @property {number} [table]
 * @property {number} [row]
 * @property {number} [col]
 * @property {number} [line]
 * @property {number[]} [box]
 * @property {string} [text]
 */

/**
 * @typedef {object} SpecialDay
 * @property {string} date
 * @property {boolean} off
 * @property {string} follows
 */

/**
 * @typedef {object} Stack
 * @property {Place} place
 * @property {Card[]} cards
 */

/**
 * @typedef {object} Subscription
 * @property {string} path
 * @property {boolean} local
 * @property {string[]} warnings
 */

/**
 * @typedef {object} SubscriptionRequest
 * @property {boolean} renew
 */

/**
 * @typedef {object} Summary
 * @property {string} semester
 * @property {number} meetings
 * @property {number} events
 * @property {number} doubts
 * @property {Facts} estimated
 */

/**
 * @typedef {object} Target
 * @property {string} [meeting]
 * @property {string} [date]
 * @property {boolean} [once]
 * @property {number} [unscheduled]
 */

/**
 * @typedef {object} TermForm
 * @property {string} [start]
 * @property {string} [currentWeek]
 * @property {string} [weeks]
 * @property {Calendar} [calendar]
 */

/**
 * @typedef {object} TermView
 * @property {string} start
 * @property {number} weeks
 * @property {number} currentWeek
 * @property {number} lastWeek
 * @property {Calendar} calendar
 * @property {Facts} estimated
 * @property {Facts} recalled
 */

/**
 * @typedef {object} View
 * @property {number} week
 * @property {Day[]} days
 * @property {Row[]} rows
 * @property {Stack[]} stacks
 * @property {number} usualLength
 * @property {Loose[]} unscheduled
 * @property {Event[]} events
 * @property {TermView} term
 * @property {BellTable[]} bells
 * @property {Notice[]} doubts
 * @property {Notice[]} assumptions
 */

/**
 * @typedef {object} ViewRequest
 * @property {Draft} draft
 * @property {number} week
 */

/**
 * @typedef {object} Words
 * @property {string} language
 * @property {Record<string, string>} texts
 */

export {};
