// What the browser keeps across a reload.

/**
 * Reads a setting, or with a value writes it. A browser that keeps nothing gives "".
 * @param {"language" | "token" | "alarm"} name
 * @param {string} [value]
 */
export function preference(name, value) {
  try {
    // The token ends with the tab.
    const place = name === "token" ? sessionStorage : localStorage;
    if (value !== undefined) place.setItem(name, value);
    return place.getItem(name) ?? "";
  } catch {
    return value ?? "";
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const shelf = "records";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

function database() {
  if (!opening) {
    const request = indexedDB.open("kebiao", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(shelf);
    opening = outcome(request);
  }
  return opening;
}

/**
 * @param {string} key
 * @returns {Promise<unknown>}
 */
export async function recall(key) {
  return outcome((await database()).transaction(shelf).objectStore(shelf).get(key));
}

/**
 * Writes records, all or none. One whose value is undefined is deleted.
 * @param {[key: string, value: unknown][]} records
 * @returns {Promise<unknown>}
 */
export async function keep(records) {
  const transaction = (await database()).transaction(shelf, "readwrite");
  for (const [key, value] of records) {
    if (value === undefined) transaction.objectStore(shelf).delete(key);
    else transaction.objectStore(shelf).put(value, key);
  }
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
