-- An entry of the ledger is never changed or deleted, whatever program tries.
CREATE TRIGGER ledger_entry_update BEFORE UPDATE ON records
WHEN 'ledger.entry' IN (old.collection, new.collection)
    OR EXISTS (SELECT 1 FROM records WHERE position = new.position AND collection = 'ledger.entry')
BEGIN
    SELECT RAISE(ABORT, 'a ledger entry cannot be changed');
END;

CREATE TRIGGER ledger_entry_delete BEFORE DELETE ON records
WHEN old.collection = 'ledger.entry'
BEGIN
    SELECT RAISE(ABORT, 'a ledger entry cannot be deleted');
END;

-- REPLACE deletes the row in its way without firing the trigger above.
CREATE TRIGGER ledger_entry_replace BEFORE INSERT ON records
WHEN EXISTS (SELECT 1 FROM records WHERE position = new.position AND collection = 'ledger.entry')
    OR new.collection = 'ledger.entry' AND EXISTS (SELECT 1 FROM records WHERE collection = new.collection AND id = new.id)
BEGIN
    SELECT RAISE(ABORT, 'a ledger entry cannot be changed');
END;
